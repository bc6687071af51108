package dev.sluice.runtime.cli.terminal;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a command throws into a message and an exit status. */
public final class ErrorReporter {
    private ErrorReporter() {}

    public static int wrongUsage(ParameterException e, Terminal terminal) {
        CommandLine command = e.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && !command.getSubcommands().isEmpty()) {
            terminal.say(name + " has no command \"" + unmatched.getUnmatched().getFirst() + "\". Use one of: "
                    + String.join(", ", command.getSubcommands().keySet()) + ".");
        } else if (String.valueOf(e.getMessage()).equals("Missing required subcommand")) {
            terminal.say(name + " needs a command: "
                    + String.join(", ", command.getSubcommands().keySet()) + ".");
        } else {
            terminal.say(String.valueOf(e.getMessage()));
        }
        terminal.say("See: " + name + " --help");
        return Exit.USAGE;
    }

    public static int report(Throwable e, Terminal terminal) {
        if (e instanceof FailFastOutput.WriteException failed && failed.isBrokenPipe()) {
            return Exit.DONE;
        }
        terminal.say(message(e));
        return Exit.FAILED;
    }

    public static String message(Throwable e) {
        String message = String.valueOf(e.getMessage());
        return switch (e) {
            case ApiException refusal -> withFlaws(message, refusal.flaws());
            case InvalidSpecException flawed -> withFlaws("This cannot be used:", flawed.flaws());
            case CommandException _, SetupException _, CancellationException _ -> message;
            case FailFastOutput.WriteException _ -> "The output could not be written: " + message + ".";
            case UncheckedIOException unchecked -> message(Objects.requireNonNull(unchecked.getCause()));
            case NoSuchFileException missing -> missing.getFile() + " does not exist. Check the name and the folder.";
            case AccessDeniedException denied -> denied.getFile() + " is not open to you. Check its permissions.";
            case IOException _ -> "Reading or writing failed: " + message;
            case InterruptedException _ -> "Interrupted.";
            case OutOfMemoryError _ -> "Sluice ran out of memory. Give it more, such as with JAVA_OPTS=-Xmx2g.";
            default ->
                "Sluice failed in a way that it should not: " + e
                        + Arrays.stream(e.getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("dev.sluice."))
                                .findFirst()
                                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                                .orElse("")
                        + ". Please report this.";
        };
    }

    /** The message, followed by each flaw that it does not already quote. */
    public static String withFlaws(String message, List<Flaw> flaws) {
        StringBuilder text = new StringBuilder(message);
        flaws.stream()
                .map(Flaw::toString)
                .filter(flaw -> !message.contains(flaw))
                .forEach(flaw -> text.append("\n  ").append(flaw));
        return text.toString();
    }
}
