"""Checks of the configured servers: vision, the LLM and its tools, policies and the job store."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from kcare.wiring.real import why_real
from kcare_core.codes import ConfigError, Failure
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding, judged
from kcare_core.text.names import choices
from robot_agent.planners.errors import ModelError
from robot_agent.planners.toolbox import Toolbox, ToolError

TIMEOUT_S = 5.0


def servers(setup: Setup) -> Iterator[Finding]:
    """Check each vision, language model, tool and policy server that the settings name."""
    if "visionserve" in setup.robot.vision.detectors:
        yield _vision(setup)
    if setup.settings.llm_url:
        yield _model(setup)
    if setup.settings.llm_tools:
        yield from _tools(setup.settings.llm_tools)
    for name in setup.policies:
        yield from _policy(name, setup)


def _policy(name: str, setup: Setup) -> Iterator[Finding]:
    from kcare.policies.preflight import examine
    from kcare_skills.policies.library import entry
    from kcare_skills.policies.memory.store import PolicyStore, store_file

    file = store_file(setup, setup.settings.simulated or not why_real(setup))
    try:
        with contextlib.closing(PolicyStore(file)) as store:
            for each in examine(entry(name), setup, store):
                yield replace(each, code="policy", field=f"{name}: {each.field}")
    except (ConfigError, Failure) as error:
        yield Finding("error", "policy", name, "a card and a store", str(error), "correct that")


def check_job_store() -> Iterator[Finding]:
    """Check that jobs.yaml is valid, and that its store answers."""
    from kcare_jobs.channels.dispatcher import ChannelDispatcher
    from kcare_jobs.config import config_file, load_config
    from kcare_jobs.store.database import JobStore

    wanted = "valid settings, and a store that answers"
    try:
        ChannelDispatcher(config := load_config(), None)
        for sender in config.webhooks:
            config.signing_secret(sender)
        with contextlib.closing(JobStore(config.store)) as store:
            yield Finding("ok", "jobs", store.title, wanted, "it answers", "")
    except (ConfigError, Failure) as error:
        fix = f"start the database, or correct {config_file()}"
        yield Finding("error", "jobs", "jobs.yaml", wanted, str(error), fix)


def _vision(setup: Setup) -> Finding:
    import visionserve

    config = setup.robot.vision.visionserve
    wanted = f"a VisionServe with the model {config.model}"
    try:
        listed = visionserve.Client(config.url, timeout=TIMEOUT_S).list_models()
    except (visionserve.VisionServeError, ValueError, TypeError, AttributeError) as error:
        fix = "start it, or correct vision.visionserve.url in the robot file"
        return Finding("error", "vision", config.url, wanted, str(error)[:300], fix)
    names, fix = [model.name for model in listed], f"visionserve pull {config.model}"
    return judged(config.model in names, "vision", config.url, wanted, choices(names), fix)


def _model(setup: Setup) -> Finding:
    from robot_agent.planners.llm_client import LlmClient

    url, name = setup.settings.llm_url, setup.settings.llm_model
    wanted = f"a server with the model {name or '(any)'}"
    try:
        names = LlmClient(setup.settings).models(TIMEOUT_S)
    except ModelError as error:
        fix = "start it, or correct llm_url (it ends in /v1) and KCARE_LLM_KEY"
        return Finding("error", "llm", url, wanted, str(error), fix)
    # Ollama adds a tag to a name, and Gemini a folder. llama.cpp serves its one model by any name.
    known = not name or any(name in each for each in names)
    fix = "correct llm_model, or pull that model"
    return judged(known, "llm", url, wanted, choices(names[:20]), fix, "warning")


def _tools(file: str) -> Iterator[Finding]:
    wanted, fix = "servers that have the listed tools", f"correct {file}"
    try:
        toolbox = Toolbox(file)
        for name in toolbox.servers:
            yield Finding("ok", "llm", name, wanted, f"{len(toolbox.offers(name))} tools", "")
    except (ConfigError, ToolError) as error:
        yield Finding("error", "llm", "llm_tools", wanted, str(error), fix)
