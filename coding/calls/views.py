from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify

from coding.calls import services
from coding.calls.catalogue import endpoints
from coding.errors import Refusal
from coding.projects.access import admin_page
from coding.projects.models import Member
from coding.site.forms import refusals_on


class ModelForm(forms.Form):
    endpoint = forms.CharField(max_length=services.LONGEST_NAME)
    model = forms.CharField(max_length=services.LONGEST_NAME)


class PriceForm(ModelForm):
    input = forms.FloatField()
    output = forms.FloatField()


@admin_page
def endpoints_page(request: HttpRequest, member: Member) -> HttpResponse:
    form = None
    if request.method == "POST":
        action = request.POST.get("action")
        form = (PriceForm if action == "price" else ModelForm)(request.POST)
        if form.is_valid():
            with refusals_on(form):
                page = reverse("calls:endpoints", args=[member.project_id])
                if action == "price":
                    services.set_price(member, **form.cleaned_data)
                    messages.success(request, "The price is saved, for experiments launched from now on.")
                elif action == "remove":
                    services.remove_price(member, **form.cleaned_data)
                    messages.success(request, "The price is removed. Experiments already launched keep it.")
                else:
                    services.start_trial(member, **form.cleaned_data)
                    page += f"#at-{slugify(form.cleaned_data['endpoint'])}"
                return redirect(page)
    try:
        listed, broken = endpoints(member.project), None
    except Refusal as refusal:
        listed, broken = [], refusal
    latest = {each.endpoint: each for each in services.trials(member).order_by("endpoint", "-pk").distinct("endpoint")}
    context = {
        "endpoints": [(each, latest.get(each.name)) for each in listed],
        "none_ready": not any(each.ready and each.kind != "scripted" for each in listed),
        "broken": broken,
        "form": form,
    }
    return render(request, "calls/endpoints.html", context)
