# NLK's server. This file has not been built under Docker: tests/packages/test_dockerfile.py runs
# its steps on the machine itself. docs/hosting.md says how to use it.
FROM python:3.13-slim
ARG USER_ID=1000

COPY pyproject.toml README.md LICENSE /nlk/source/
COPY src /nlk/source/src
RUN python -m pip install --no-cache-dir '/nlk/source[postgres]' && rm -r /nlk/source
RUN install -d -o "$USER_ID" /nlk/data

# The engine compiles at the first start, for the processor that it finds, and is kept too.
ENV NLK_DATA=/nlk/data NLK_CACHE=/nlk/data/cache
VOLUME /nlk/data
USER $USER_ID
EXPOSE 8655
# Whoever reaches a published port may be a stranger. Further options are added to these.
ENTRYPOINT ["nlk", "serve", "--no-browser", "--host", "0.0.0.0", "--exposed"]
