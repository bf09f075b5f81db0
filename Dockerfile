# For grading confined on macOS or Windows. docs/grading.md has the command.
FROM python:3.12-slim-bookworm

# Python must lie in the image: confinement does not hold on a folder that the host shares.
COPY . /build
RUN pip install --no-cache-dir "/build[tensorflow]" && rm -r /build

WORKDIR /course
ENTRYPOINT ["kata"]
