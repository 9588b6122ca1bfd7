FROM python:3.11-slim

# faiss-gpu for a worker with a GPU. The two builds overwrite each other, so only one may stay.
ARG FAISS=faiss-cpu

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && pip uninstall --yes faiss-cpu \
    && pip install --no-cache-dir "$FAISS" \
    && rm -r /source \
    && useradd --create-home leian \
    && install --directory --owner leian /data

USER leian
WORKDIR /data
ENV LEIAN_DATA_DIR=/data HF_HOME=/data/models
ENTRYPOINT ["leian"]
CMD ["--help"]
