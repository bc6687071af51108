package dev.sluice.runtime.cli;

import dev.sluice.runtime.cli.catalog.ApplyCommand;
import dev.sluice.runtime.cli.catalog.ConvertDatesCommand;
import dev.sluice.runtime.cli.catalog.ExportCommand;
import dev.sluice.runtime.cli.catalog.ImportCommand;
import dev.sluice.runtime.cli.catalog.KeyCommand;
import dev.sluice.runtime.cli.catalog.ProjectCommand;
import dev.sluice.runtime.cli.failures.DraftCommand;
import dev.sluice.runtime.cli.failures.FailuresCommand;
import dev.sluice.runtime.cli.failures.LearnCommand;
import dev.sluice.runtime.cli.files.AnswersCommand;
import dev.sluice.runtime.cli.files.IngestCommand;
import dev.sluice.runtime.cli.files.PreviewCommand;
import dev.sluice.runtime.cli.files.RunsCommand;
import dev.sluice.runtime.cli.files.SourcesCommand;
import dev.sluice.runtime.cli.files.TablesCommand;
import dev.sluice.runtime.cli.server.BackupCommand;
import dev.sluice.runtime.cli.server.CredentialsCommand;
import dev.sluice.runtime.cli.server.DemoCommand;
import dev.sluice.runtime.cli.server.DoctorCommand;
import dev.sluice.runtime.cli.server.LaunchCommand;
import dev.sluice.runtime.cli.server.RestoreCommand;
import dev.sluice.runtime.cli.server.ServeCommand;
import dev.sluice.runtime.cli.server.StatusCommand;
import dev.sluice.runtime.cli.server.StopCommand;
import dev.sluice.runtime.cli.users.AuditCommand;
import dev.sluice.runtime.cli.users.LoginCommand;
import dev.sluice.runtime.cli.users.LogoutCommand;
import dev.sluice.runtime.cli.users.TokenCommand;
import dev.sluice.runtime.cli.users.UserCommand;
import dev.sluice.runtime.cli.users.WhoamiCommand;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The list of commands, and the options that stand before a command. */
@Command(
        name = "sluice",
        description = {
            "Data pipelines whose failed records can be found, fixed and sent again.",
            "With no command, starts the runtime unless it is running, and opens the console."
        },
        footer = "  sluice demo",
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            StatusCommand.class,
            StopCommand.class,
            DoctorCommand.class,
            CredentialsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            ProjectCommand.class,
            KeyCommand.class,
            TablesCommand.class,
            ConvertDatesCommand.class,
            IngestCommand.class,
            SourcesCommand.class,
            RunsCommand.class,
            AnswersCommand.class,
            PreviewCommand.class,
            FailuresCommand.class,
            LearnCommand.class,
            DraftCommand.class,
            LoginCommand.class,
            LogoutCommand.class,
            WhoamiCommand.class,
            UserCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            CompletionCommand.class,
        })
final class RootCommand extends LaunchCommand {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 99,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", description = "Show the version.")
    boolean version;

    @Override
    protected void run() throws InterruptedException {
        if (version) {
            String number = Main.class.getPackage().getImplementationVersion();
            out().println("sluice " + Objects.requireNonNullElse(number, "(not packaged)"));
            return;
        }
        super.run();
    }
}
