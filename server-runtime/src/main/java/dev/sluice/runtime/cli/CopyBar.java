package dev.sluice.runtime.cli;

import dev.sluice.runtime.backup.Progress;

/** The progress of a backup or a restore. */
final class CopyBar implements Progress, AutoCloseable {
    private final Ticker ticker;
    private long drawn = -1;

    CopyBar(Terminal terminal) {
        this.ticker = new Ticker(terminal);
    }

    @Override
    public void copied(long bytes, long total) {
        long percent = 100 * bytes / Math.max(1, total);
        if (percent != drawn) {
            drawn = percent;
            ticker.show(UploadBar.bar(bytes, total));
        }
    }

    @Override
    public void close() {
        ticker.close();
    }
}
