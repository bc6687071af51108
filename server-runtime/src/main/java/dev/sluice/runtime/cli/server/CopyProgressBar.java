package dev.sluice.runtime.cli.server;

import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.ops.backup.CopyProgress;

/** The progress of a backup or a restore. */
final class CopyProgressBar implements CopyProgress, AutoCloseable {
    private final ProgressLine line;
    private long drawn = -1;

    CopyProgressBar(Terminal terminal) {
        this.line = new ProgressLine(terminal);
    }

    @Override
    public void copied(long bytes, long total) {
        long percent = 100 * bytes / Math.max(1, total);
        if (percent != drawn) {
            drawn = percent;
            line.show(ProgressLine.bar(bytes, total));
        }
    }

    @Override
    public void close() {
        line.close();
    }
}
