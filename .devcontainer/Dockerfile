FROM python:3.12-bookworm

# The environment is outside the checkout, whose own .venv may belong to the host.
RUN useradd --create-home --shell /bin/bash learner
USER learner
RUN python -m venv /home/learner/venv
ENV PATH=/home/learner/venv/bin:$PATH
