"""The Compose file."""

from pathlib import Path

import yaml


def test_compose_keeps_build_output_out_of_a_captured_token_and_names_its_database_user():
    services = yaml.safe_load((Path(__file__).parents[1] / "docker/compose.yaml").read_text())["services"]
    assert services["ingest"]["pull_policy"] == "never"
    assert services["postgres"]["healthcheck"]["test"][-2:] == ["-U", "postgres"]
