import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "coding.site.settings")
application = get_wsgi_application()

# Or each web process would load every page's code during its first request, and walk through it all in each full
# collection, which stalls whichever request it falls in.
import_module(settings.ROOT_URLCONF)
gc.freeze()
