package dev.sluice.runtime.cli.server;

import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.ops.backup.BackupManifest;
import dev.sluice.runtime.ops.backup.Restore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Make a new home from a backup. SLUICE_HOME must be empty, or not exist.",
        footer = "  SLUICE_HOME=~/sluice-restored sluice restore ~/sluice-march.tar.gz")
public final class RestoreCommand extends SluiceCommand {

    @Parameters(paramLabel = "FILE", description = "What `sluice backup` wrote.")
    Path file;

    @Override
    protected void run() throws IOException {
        BackupManifest manifest;
        try (var progress = new ProgressLine(terminal())) {
            manifest = new Restore(terminal().home(), progress::showBar).from(file);
        }
        out().println("Restored the backup of " + manifest.createdAt().truncatedTo(ChronoUnit.SECONDS) + " to "
                + terminal().home().root());
        say(
                "Start it with `sluice serve`. It then finishes the work that was in flight, and delivers to the"
                        + " same targets as the original. A source that could double rows there, or that moves or deletes files, waits for `sluice sources pull`.");
        if (!manifest.absent().isEmpty()) {
            say("Warning: the backup holds none of the data in " + String.join(" or ", manifest.absent())
                    + ". Restore that too, or this home will work on the original's.");
        }
    }
}
