package dev.sluice.runtime.cli.terminal;

import dev.sluice.domain.api.FailureApi;
import java.util.Locale;

/** One line of progress, drawn over itself while a person watches, and wiped when closed. */
public final class ProgressLine implements AutoCloseable {
    private static final int BAR_WIDTH = 20;

    private final Terminal terminal;
    private String drawn = "";

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Such as "1,200 failures" or "1 failure". */
    public static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as {@code [#####---------------]  25%}. */
    public static String bar(long done, long total) {
        int percent = total == 0 ? 0 : (int) (100 * Math.min(done, total) / total);
        int filled = percent * BAR_WIDTH / 100;
        return String.format(Locale.ROOT, "[%s%s] %3d%%", "#".repeat(filled), "-".repeat(BAR_WIDTH - filled), percent);
    }

    public static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public void show(String doing, FailureApi.Progress progress) {
        show(doing + " " + grouped(progress.examined()) + " of " + grouped(progress.total()));
    }

    public void showBar(long done, long total) {
        show(bar(done, total));
    }

    public void show(String line) {
        if (terminal.interactive() && !line.equals(drawn)) {
            terminal.err().print("\r" + " ".repeat(drawn.length()) + "\r" + line);
            terminal.err().flush();
            drawn = line;
        }
    }

    @Override
    public void close() {
        show("");
    }
}
