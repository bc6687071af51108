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
import java.util.function.Predicate;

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
            Instant askedAt = Objects.requireNonNull(source.nextPull());
            SourceInfo now = awaitSource(source, "Pulling from ", each -> hasPulledSince(each, askedAt));
            for (int i = 0; i < MOST_FOLLOW_UPS && wantsToComeBack(now); i++) {
                Instant time = Objects.requireNonNull(
                        Objects.requireNonNull(now.lastPull()).comeBackAt());
                now = awaitSource(
                        source,
                        "Waiting for files to be still in ",
                        each -> !wantsToComeBack(each) || hasPulledSince(each, time));
            }
            ended.add(now);
        }
        return ended;
    }

    private static boolean hasPulledSince(SourceInfo source, Instant time) {
        return source.lastPull() != null && !source.lastPull().startedAt().isBefore(time);
    }

    private SourceInfo awaitSource(SourceInfo source, String doing, Predicate<SourceInfo> done)
            throws InterruptedException {
        var scope = new SourceApi.Scope(null, source.pipeline());
        try (var progress = new ProgressLine(terminal)) {
            while (true) {
                SourceInfo now =
                        retries.withRetries(() -> terminal.api().call(SourceApi.LIST, scope)).sources().stream()
                                .filter(each -> each.id().equals(source.id()) && each.nextPull() != null)
                                .findFirst()
                                .orElseThrow(() -> new CommandException("The source " + source.id()
                                        + " was removed, or its pipeline deactivated, before the pull had ended."));
                if (done.test(now)) {
                    return now;
                }
                progress.show(doing + source.id());
                Thread.sleep(PAUSE);
            }
        }
    }
}
