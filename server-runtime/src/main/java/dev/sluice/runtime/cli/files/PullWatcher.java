package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.LastPull;
import dev.sluice.domain.api.source.SourceApi.SourceInfo;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Follows pulls that have been asked for. */
final class PullWatcher {
    private static final Duration PAUSE = Duration.ofMillis(200);

    /** A file that never stops growing must not keep the command waiting. */
    private static final int MOST_FOLLOW_UPS = 3;

    private final Terminal terminal;
    private final Uploader retries;

    PullWatcher(Terminal terminal) {
        this.terminal = terminal;
        this.retries = new Uploader(terminal.api(), RunWatcher.OUTAGE_TIMEOUT);
    }

    static boolean wantsToComeBack(SourceInfo source) {
        LastPull last = source.lastPull();
        return last != null && last.error() == null && last.comeBackAt() != null;
    }

    /** Each source once its pull has ended, and those that follow it for files that were not still yet. */
    List<SourceInfo> await(List<SourceInfo> asked) throws InterruptedException {
        List<SourceInfo> ended = new ArrayList<>();
        for (SourceInfo source : asked) {
            SourceInfo now = awaitPull(source, Objects.requireNonNull(source.nextPull()), "Pulling from ");
            for (int i = 0; i < MOST_FOLLOW_UPS && wantsToComeBack(now); i++) {
                Instant time = Objects.requireNonNull(
                        Objects.requireNonNull(now.lastPull()).comeBackAt());
                now = awaitPull(source, time, "Waiting until files have been still for long enough in ");
            }
            ended.add(now);
        }
        return ended;
    }

    private SourceInfo awaitPull(SourceInfo source, Instant startedFrom, String doing) throws InterruptedException {
        var scope = new SourceApi.Scope(null, source.pipeline());
        try (var progress = new ProgressLine(terminal)) {
            while (true) {
                SourceInfo now =
                        retries.withRetries(() -> terminal.api().call(SourceApi.LIST, scope)).sources().stream()
                                .filter(each -> each.id().equals(source.id()) && each.nextPull() != null)
                                .findFirst()
                                .orElseThrow(() -> new CommandException("The source " + source.id()
                                        + " was removed, or its pipeline deactivated, before the pull had ended."));
                LastPull last = now.lastPull();
                if (last != null && !last.startedAt().isBefore(startedFrom)) {
                    return now;
                }
                progress.show(doing + source.id());
                Thread.sleep(PAUSE);
            }
        }
    }
}
