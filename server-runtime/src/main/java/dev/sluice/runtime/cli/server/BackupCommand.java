package dev.sluice.runtime.cli.server;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.ops.backup.Backup;
import dev.sluice.runtime.ops.backup.BackupManifest;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy this home, with its data, its work in flight and its secrets, into one file.",
        footer = "  sluice backup ~/sluice-march.tar.gz --pause")
public final class BackupCommand extends SluiceCommand {

    @Parameters(paramLabel = "FILE", description = "A new file outside the home. It is a tar.gz.")
    Path file;

    @Option(
            names = "--pause",
            description = "If Sluice is running, hold its services still while they are copied. Senders must retry.")
    boolean pause;

    @Override
    protected void run() throws IOException, InterruptedException {
        if (terminal().remote()) {
            throw new CommandException("A backup is made from a home, and SLUICE_URL names a runtime that may be"
                    + " anywhere. Run this on that runtime's machine, without SLUICE_URL.");
        }
        Home home = terminal().home();
        HomeFormat.check(home);
        Settings settings = Settings.load(home.settingsFile(), terminal().environment());
        BackupManifest manifest;
        try (var progress = new ProgressLine(terminal())) {
            manifest = new Backup(home, settings, terminal()::say, progress::showBar).writeTo(file, pause);
        }
        out().printf(Locale.ROOT, "Backed up %s to %s (%,.1f MB)%n", home.root(), file, Files.size(file) / 1e6);
        say("It holds every secret of the home, so guard it.");
        if (!manifest.absent().isEmpty()) {
            say("Warning: it holds none of the data in " + String.join(" or ", manifest.absent())
                    + ". Services of your own need backups of their own.");
        }
    }
}
