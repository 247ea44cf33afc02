FROM python:3.11-slim AS build
RUN python -m venv /opt/lizzy
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY migrations migrations
COPY src src
RUN /opt/lizzy/bin/pip install --no-cache-dir -c constraints.txt '.[all]'
RUN LIZZY_SANDBOX_DIR=/opt/lizzy/sandbox /opt/lizzy/bin/lizzy build-sandbox
# Serving needs neither the sandbox's compiler, nor pip, nor the libraries' tests and headers, nor Arrow's network parts.
WORKDIR /opt/lizzy/lib/python3.11/site-packages
RUN /opt/lizzy/bin/pip uninstall --yes pip setuptools \
  && rm -r componentize_py/*.so sklearn/datasets/data sklearn/datasets/images \
  && (cd pyarrow && rm -r include src libarrow_python.so libarrow_python.so.*.0.0 *flight* *s3* *gcs* *azure*) \
  && find . -type f \( -name '*.pyi' -o -name '*.pyx' -o -name '*.pxd' -o -name '*.h' -o -name '*.a' \) -delete \
  && find . -type d -name tests -prune -exec rm -r {} +

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home lizzy && install -d -o lizzy -m 700 /data
COPY --from=build /opt/lizzy /opt/lizzy
ENV PATH=/opt/lizzy/bin:$PATH LIZZY_DATA_DIR=/data LIZZY_SANDBOX_DIR=/opt/lizzy/sandbox
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz', timeout=4)"]
CMD ["lizzy", "serve", "--host", "0.0.0.0"]
