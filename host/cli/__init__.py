"""The `partyhost` command: arguments and printing, one module for each subcommand."""


def main() -> None:
    # Imported late: every spawned worker imports this module again, and needs none of it.
    from host.cli.program import run

    run()
