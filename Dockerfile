FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/lexpair \
 && /opt/lexpair/bin/pip install --no-cache-dir --constraint /source/requirements.lock "/source[remote]"

FROM python:3.13-slim
RUN useradd --create-home --uid 1000 lexpair \
 && install -d -o lexpair -g lexpair /workspace
COPY --from=build /opt/lexpair /opt/lexpair
# Numba's cache needs a writable folder. In the volume, it outlives the container.
ENV PATH=/opt/lexpair/bin:$PATH \
    LEXPAIR_WORKSPACE=/workspace \
    NUMBA_CACHE_DIR=/workspace/.numba
USER 1000
WORKDIR /workspace
VOLUME /workspace
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/api/v1/health')"]
ENTRYPOINT ["lexpair"]
CMD ["demo", "--host", "0.0.0.0"]
