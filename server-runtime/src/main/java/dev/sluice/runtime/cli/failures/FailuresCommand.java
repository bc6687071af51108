package dev.sluice.runtime.cli.failures;

import picocli.CommandLine.Command;

@Command(
        name = "failures",
        description = "Find failed records, repair them and send them again.",
        footer = "  sluice failures causes --pipeline acme/markets/stock_price",
        subcommands = {
            FailureCountsCommand.class,
            FailureCausesCommand.class,
            FailureListCommand.class,
            FailureShowCommand.class,
            SuggestCommand.class,
            ReplayCommand.class,
            JobsCommand.class,
            SaveRepairCommand.class,
            FailureExportCommand.class,
            FailureStatusCommand.Archive.class,
            FailureStatusCommand.Restore.class,
            ReindexCommand.class,
        })
public final class FailuresCommand {}
