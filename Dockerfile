FROM python:3.11-slim-trixie

WORKDIR /usr/src/forkpoint
COPY requirements/run.txt requirements/
RUN pip install --no-cache-dir --require-hashes --no-deps --requirement requirements/run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation .

# A new volume takes its owner from the folder that it is mounted on.
ENV FORKPOINT_HOME=/var/lib/forkpoint FORKPOINT_STORAGE=/srv/files
RUN useradd --uid 10001 --user-group --create-home forkpoint \
    && install --directory --owner forkpoint --group forkpoint --mode 700 /var/lib/forkpoint /srv/files
USER forkpoint
WORKDIR /home/forkpoint

EXPOSE 8000
# The start period allows for an upgrade's backup. The first success ends it.
HEALTHCHECK --interval=10s --timeout=10s --start-period=1h \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz?without=worker'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["forkpoint", "up", "--host", "0.0.0.0", "--port", "8000", "--no-workers", "--show-logs"]
