package dev.sluice.runtime.cli;

import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.FailFastOutput;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** The {@code sluice} program. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        boolean interactive = Optional.ofNullable(System.console())
                .filter(Console::isTerminal)
                .isPresent();
        System.exit(run(
                new Terminal(
                        System.getenv(),
                        new FileOutputStream(FileDescriptor.out),
                        new FileOutputStream(FileDescriptor.err),
                        interactive),
                arguments));
    }

    /** Runs one command and gives its exit status. Closes the terminal. */
    public static int run(Terminal terminal, String... arguments) {
        try (terminal) {
            int status = commands(terminal).execute(arguments);
            terminal.out().flush();
            return status;
        } catch (FailFastOutput.WriteException | Error e) {
            return ErrorReporter.report(e, terminal);
        }
    }

    static CommandLine commands(Terminal terminal) {
        CommandLine root = new CommandLine(RootCommand.class, SluiceCommand.factory(terminal))
                .setOut(terminal.out())
                .setErr(terminal.err())
                // A file whose name starts with @ is a file.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .registerConverter(ProjectRef.class, converter(ProjectRef::parse))
                .registerConverter(PipelineRef.class, converter(PipelineRef::parse))
                .setParameterExceptionHandler((e, _) -> ErrorReporter.wrongUsage(e, terminal))
                .setExecutionExceptionHandler((e, _, _) -> ErrorReporter.report(e, terminal));
        addHeadings(root);
        return root;
    }

    private static void addHeadings(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .sortOptions(false)
                .longOptionsMaxWidth(28)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExample:%n");
        command.getSubcommands().values().forEach(Main::addHeadings);
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        };
    }
}
