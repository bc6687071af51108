package dev.sluice.runtime.cli.failures;

import static dev.sluice.runtime.cli.terminal.ProgressLine.count;
import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Duration;
import java.util.function.Predicate;

/** Follows a replay job and prints its status. */
record JobWatcher(Terminal terminal) {
    static final Duration POLL = Duration.ofMillis(200);

    /** How long the runtime may be unreachable. It allows for a restart, which the job survives. */
    private static final Duration OUTAGE_TIMEOUT = Duration.ofMinutes(2);

    /** Waits at least until the job knows how many records it has, and returns the exit status. */
    int follow(Job started, boolean toTheEnd, boolean json) throws InterruptedException {
        Job job = until(started, status -> toTheEnd ? !status.isActive() : status != JobStatus.SELECTING);
        print(job, json);
        if (job.status().isActive()) {
            terminal.say("Follow it with: sluice failures jobs show " + job.id() + " --wait");
        } else if (job.status() == JobStatus.PAUSED) {
            terminal.say("Go on with: sluice failures jobs resume " + job.id());
        } else if (job.failed() > 0) {
            terminal.say("See why with: sluice failures causes --pipeline " + job.pipeline());
        }
        return switch (job.status()) {
            case SELECTING, RUNNING, PAUSING, CANCELLING, SUCCEEDED -> Exit.DONE;
            case PAUSED, PARTIAL -> Exit.INCOMPLETE;
            case CANCELLED -> Exit.FAILED;
        };
    }

    Job until(Job started, Predicate<JobStatus> enough) throws InterruptedException {
        Job job = started;
        long lastAnswer = System.nanoTime();
        try (var progress = new ProgressLine(terminal)) {
            while (!enough.test(job.status())) {
                progress.show(
                        job.status() == JobStatus.SELECTING
                                ? "Selected " + count(job.selected(), "record")
                                : "Replayed " + grouped(job.done()) + " of " + grouped(job.selected()));
                Thread.sleep(POLL);
                try {
                    String earlier = job.reason();
                    job = terminal.api().call(ReplayApi.JOB, new ReplayApi.OfJob(job.id()));
                    lastAnswer = System.nanoTime();
                    if (job.status().isActive()
                            && job.reason() != null
                            && !job.reason().equals(earlier)) {
                        progress.show("");
                        terminal.say(job.reason());
                    }
                } catch (ApiException e) {
                    if (e.code() != ErrorCode.SERVICE_ERROR
                            || System.nanoTime() - lastAnswer > OUTAGE_TIMEOUT.toNanos()) {
                        throw e;
                    }
                }
            }
        }
        return job;
    }

    void print(Job job, boolean json) {
        if (json) {
            terminal.jsonLine(job);
        } else {
            terminal.out()
                    .println("Replay " + job.id() + " " + job.status().code() + ": " + grouped(job.selected())
                            + " selected, " + grouped(job.delivered()) + " delivered, " + grouped(job.filtered())
                            + " filtered, " + grouped(job.failed()) + " failed"
                            + (job.skipped() == 0 ? "." : ", " + grouped(job.skipped()) + " skipped."));
        }
        if (job.reason() != null) {
            terminal.say(job.reason());
        }
    }
}
