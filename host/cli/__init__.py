"""The `partyhost` command: one module per subcommand, and the wiring that they share."""


def main() -> None:
    # Imported late: every spawned worker imports this module again, and needs none of it.
    from host.cli.app import run

    run()
