"""Run the builds that the workbench asks for, from uploaded documents."""
