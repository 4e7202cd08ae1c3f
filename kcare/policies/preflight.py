"""A policy's preflight, with one call of the policy itself. Nothing moves."""

from kcare_core.codes import Failure
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding, judged
from kcare_core.remote.policy_io import Mismatch, actions_of
from kcare_skills.policies.contracts import observation_of, placeholder_sources, preflight
from kcare_skills.policies.library import PolicyEntry
from kcare_skills.policies.memory.store import PolicyStore


def examine(entry: PolicyEntry, setup: Setup, store: PolicyStore) -> list[Finding]:
    """Check a policy's card against the robot, and its reply to one blank observation."""
    card, robot = entry.card, setup.robot
    findings = preflight(card, robot)
    if not card.actions or any(each.level == "error" for each in findings):
        return findings
    if card.starts == "memory":
        count, fix = len(store.recall(card.name).trajectories), "`kcare policy import` or `train`"
        findings.append(judged(count > 0, "policy", "memory", "a trajectory", str(count), fix))
    policy = entry.made(store.version(card))
    prompts = [card.prompt_for(name) for name in setup.site.objects or ["object"]]
    prompt = min(prompts, key=lambda each: bool(policy.lacks(each)))
    try:
        if lack := policy.lacks(prompt):
            return [*findings, Finding("error", "policy", card.name, "ready", lack, "see to that")]
        try:
            policy.begin()
            reply = policy.infer(observation_of(card, placeholder_sources(robot), prompt, robot))
        finally:
            policy.end()
        shape = str(actions_of(card.actions, reply.get("actions")).shape)
    except Mismatch as mismatch:
        return [*findings, mismatch.finding]
    except Failure as failure:
        fix = "check its server, and raise deadline_s if it is slow"
        return [*findings, Finding("error", "policy", card.name, "a reply", failure.message, fix)]
    return [*findings, Finding("ok", "action", "actions", "a chunk", shape, "")]
