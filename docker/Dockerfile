FROM python:3.11-slim

# `encoder` adds torch without CUDA's libraries, for the multilingual encoder.
ARG EXTRAS=""

COPY . /src
RUN python -m venv /opt/termspace \
    && /opt/termspace/bin/pip install --no-cache-dir uv \
    && /opt/termspace/bin/uv pip install --no-cache --compile-bytecode --python /opt/termspace/bin/python \
        --torch-backend cpu -c /src/constraints.txt "/src${EXTRAS:+[$EXTRAS]}" \
    && useradd --create-home --uid 1000 termspace \
    && install -d -o termspace /home/termspace/data

ENV PATH=/opt/termspace/bin:$PATH TERMSPACE_HOME=/home/termspace/data XDG_CACHE_HOME=/home/termspace/data/downloads
USER termspace
WORKDIR /home/termspace
EXPOSE 50051 8642
CMD ["termspace", "serve", "--host", "0.0.0.0", "--http-port", "8642"]
