package dev.sluice.runtime.cli.users;

import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Reads passwords from the keyboard without echo, or else one to a line from standard input. */
final class PasswordPrompt {
    private final Terminal terminal;
    private final BufferedReader lines;
    private boolean typed;

    PasswordPrompt(Terminal terminal) {
        this.terminal = terminal;
        this.lines = new BufferedReader(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8));
    }

    /** Does not use {@code System.console()}, which is missing while the output is captured, as a token's often is. */
    String ask(String prompt) throws IOException {
        typed = terminal.in().equals(System.in) && stty("-echo");
        String line = typed ? readWithoutEcho(prompt) : lines.readLine();
        if (line == null || line.isEmpty()) {
            throw new CommandException("No password was given. Type it when asked, or send it on standard input.");
        }
        return line;
    }

    /** Asks for a new password, and at a keyboard asks again to confirm it. */
    String askNew(String prompt) throws IOException {
        String password = ask(prompt);
        if (typed && !ask("Once more").equals(password)) {
            throw new CommandException("The two passwords differ. Nothing was changed.");
        }
        return password;
    }

    private String readWithoutEcho(String prompt) throws IOException {
        var restore = new Thread(() -> stty("echo"));
        Runtime.getRuntime().addShutdownHook(restore);
        try {
            terminal.err().append(Terminal.printable(prompt)).append(": ").flush();
            String line = lines.readLine();
            return line == null ? "" : line;
        } finally {
            stty("echo");
            terminal.err().println();
            Runtime.getRuntime().removeShutdownHook(restore);
        }
    }

    /** False if standard input is not a keyboard. */
    private static boolean stty(String mode) {
        try {
            return new ProcessBuilder("stty", mode)
                            .redirectInput(ProcessBuilder.Redirect.INHERIT)
                            .redirectError(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
