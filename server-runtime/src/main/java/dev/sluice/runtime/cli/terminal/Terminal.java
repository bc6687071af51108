package dev.sluice.runtime.cli.terminal;

import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's environment and streams. Results go to {@link #out}, and progress and messages to {@link #err}. */
public final class Terminal implements AutoCloseable {
    private final Map<String, String> environment;
    private final InputStream in;
    private final OutputStream bytes;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean interactive;
    private @Nullable SluiceClient client;

    /** Writes UTF-8, whatever the locale. */
    public Terminal(Map<String, String> environment, OutputStream out, OutputStream err, boolean interactive) {
        this(environment, System.in, out, err, interactive);
    }

    public Terminal(
            Map<String, String> environment, InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.environment = Map.copyOf(environment);
        this.bytes = new FailFastOutput(out);
        this.out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8)));
        this.err = new PrintWriter(new OutputStreamWriter(err, StandardCharsets.UTF_8), true);
        this.interactive = interactive;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Home home() {
        return Home.of(environment);
    }

    /** Whether SLUICE_URL names the runtime, which may then be anywhere. */
    public boolean remote() {
        return !environment.getOrDefault("SLUICE_URL", "").isBlank();
    }

    /** The runtime that the environment or the home names. */
    public synchronized AdminApi api() {
        if (client == null) {
            client = RuntimeAddress.find(environment).connect();
        }
        return client;
    }

    public InputStream in() {
        return in;
    }

    /** Standard output. It is buffered, so flush it before a wait. A failed write ends the command. */
    public PrintWriter out() {
        return out;
    }

    /** Copies what is no text to standard output. */
    public void write(InputStream content) throws IOException {
        out.flush();
        content.transferTo(bytes);
        bytes.flush();
    }

    public PrintWriter err() {
        return err;
    }

    /** Whether a person is watching, so that a line of progress may be drawn over. */
    public boolean interactive() {
        return interactive;
    }

    public void jsonLine(Object value) {
        out.append(Json.text(value)).append('\n');
    }

    /** Aligns the columns. Numbers are grouped and set right, instants are in local time, and null is blank. */
    public void table(List<String> headings, List<? extends List<? extends @Nullable Object>> rows) {
        TextTable.lines(headings, rows).forEach(out::println);
    }

    /** A message for the person, after the results so far. */
    public void say(String message) {
        out.flush();
        message.lines().map(Terminal::printable).forEach(err::println);
    }

    /** The text without control characters, so that it cannot inject escape sequences into the terminal. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]", " ");
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
