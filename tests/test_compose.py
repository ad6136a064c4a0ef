"""The Compose file, as Compose itself reads it."""

import json
import os
import subprocess

from tests.support import ROOT, program, recipes


def configuration(**variables):
    environment = {"PATH": os.environ["PATH"], "POSTGRES_PASSWORD": "a", "TERMSPACE_PASSWORD": "b"} | variables
    command = [program("docker-compose"), "--profile", "jobs", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT / "docker", env=environment))["services"]


def test_one_service_builds_the_image_and_may_include_the_encoder():
    services = configuration(TERMSPACE_EXTRAS="encoder")
    [builder] = (service for service in services.values() if "build" in service)
    assert builder["build"]["args"] == {"EXTRAS": "encoder"}
    ours = [service for name, service in services.items() if name != "postgres"]
    assert {(service["image"], service["pull_policy"]) for service in ours} == {(builder["image"], "never")}


def test_the_plain_text_ports_are_local_unless_an_address_is_given():
    for variables, address in (({}, "127.0.0.1"), ({"TERMSPACE_BIND": "0.0.0.0"}, "0.0.0.0")):
        assert [port["host_ip"] for port in configuration(**variables)["service"]["ports"]] == [address] * 2


def test_the_recipe_makes_a_token_that_manages_before_there_is_a_space(site):
    [line] = (line for line in "".join(recipes("deployment.md", "sh")).splitlines() if "--rm -T worker" in line)
    secret = site.run(*line.partition("#")[0].partition("worker")[2].split()).strip()
    assert secret.startswith("ts_")
    assert "manage" in site.run("termspace", "token", "list")
