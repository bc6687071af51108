package dev.sluice.runtime.cli.terminal;

import dev.sluice.domain.client.AdminApi;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base of every command. It exits with {@link Exit#DONE} unless it throws or sets another status. */
public abstract class SluiceCommand implements Callable<Integer> {
    @Spec
    protected CommandSpec command;

    private @Nullable Terminal terminal;
    private int exitStatus = Exit.DONE;

    /** A factory for picocli that gives the terminal to each command that it creates. */
    public static CommandLine.IFactory factory(Terminal terminal) {
        return new CommandLine.IFactory() {
            @Override
            public <K> K create(Class<K> type) throws Exception {
                K created = CommandLine.defaultFactory().create(type);
                if (created instanceof SluiceCommand own) {
                    own.terminal = terminal;
                }
                return created;
            }
        };
    }

    protected abstract void run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        run();
        return exitStatus;
    }

    protected final void setExitStatus(int status) {
        exitStatus = status;
    }

    protected final Terminal terminal() {
        return Objects.requireNonNull(terminal);
    }

    protected final AdminApi api() {
        return terminal().api();
    }

    protected final PrintWriter out() {
        return terminal().out();
    }

    protected final void say(String message) {
        terminal().say(message);
    }

    protected final <T> void table(List<String> headings, List<T> items, Function<T, List<?>> row) {
        terminal().table(headings, items.stream().map(row).toList());
    }

    /** Prints the items as JSON lines or as a table. In place of an empty table it says {@code whenEmpty}. */
    protected final <T> void list(
            boolean json, List<T> items, String whenEmpty, List<String> headings, Function<T, List<?>> row) {
        if (json) {
            items.forEach(terminal()::jsonLine);
        } else if (items.isEmpty()) {
            say(whenEmpty);
        } else {
            table(headings, items, row);
        }
    }

    /** Throw it to end the command with {@link Exit#USAGE} and a pointer to its help. */
    protected final ParameterException usageError(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
