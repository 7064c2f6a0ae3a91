from django.urls import path

from coding.screening import views
from coding.screening.models import Step

SCREENING = "projects/<int:project_id>/screening/"

urlpatterns = [
    path(SCREENING, views.overview, name="overview"),
    path(f"{SCREENING}criteria/", views.criteria, name="criteria"),
    path(f"{SCREENING}samples/", views.samples, name="samples"),
    path(f"{SCREENING}flow/<str:file>", views.flow_download, name="flow_file"),
    path(f"{SCREENING}documents/<int:paper_id>/", views.reader, name="reader"),
    *(
        path(
            f"{SCREENING}{step.replace('_', '-')}/{'rulings/' * ruling}{one}",
            views.screen,
            {"step": step, "ruling": ruling},
            name=f"{step}{'_rulings' * ruling}",
        )
        for step in Step
        for ruling in (False, True)
        for one in ("", "<int:paper_id>/")
    ),
]
