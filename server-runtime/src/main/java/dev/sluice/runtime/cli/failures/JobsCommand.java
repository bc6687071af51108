package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.OfJob;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "jobs",
        description = "List replay jobs, newest first, and show, pause, resume or cancel one.",
        footer = "  sluice failures jobs --pipeline acme/markets/stock_price",
        subcommands = {
            JobsCommand.Show.class,
            JobsCommand.ListRecords.class,
            JobsCommand.Pause.class,
            JobsCommand.Resume.class,
            JobsCommand.Cancel.class
        })
final class JobsCommand extends SluiceCommand {

    @Option(names = "--pipeline", paramLabel = "P", description = "Only those of this ORG/PROJECT/PIPELINE.")
    @Nullable
    PipelineRef pipeline;

    @Option(names = "--json", description = "Print each job as a JSON line.")
    boolean json;

    /** What the commands for one job share. */
    abstract static class OneJob extends SluiceCommand {

        @Parameters(paramLabel = "JOB", description = "The job's id.")
        String id;

        @Option(names = "--json", description = "Print JSON Lines.")
        boolean json;

        JobWatcher watcher() {
            return new JobWatcher(terminal());
        }

        /** Returns once the job's current batch is done, so that nothing is sent after the command ends. */
        void stop(Endpoint<OfJob, Job> endpoint, JobStatus stopping) throws InterruptedException {
            watcher().print(watcher().until(api().call(endpoint, new OfJob(id)), status -> status != stopping), json);
        }
    }

    @Command(
            name = "show",
            description = "Show how a job stands.",
            footer = "  sluice failures jobs show 3f9a1c07b2de4a10 --wait")
    static final class Show extends OneJob {
        @Option(names = "--wait", description = "Wait until it ends or pauses.")
        boolean wait;

        @Override
        protected void run() throws InterruptedException {
            Job job = api().call(ReplayApi.JOB, new OfJob(id));
            if (wait) {
                setExitStatus(watcher().follow(job, true, json));
            } else {
                watcher().print(job, json);
            }
        }
    }

    @Command(
            name = "records",
            description = "List what a job did with each record.",
            footer = "  sluice failures jobs records 3f9a1c07b2de4a10")
    static final class ListRecords extends OneJob {

        @Override
        protected void run() {
            String after = null;
            do {
                ReplayApi.Records page = api().call(
                                ReplayApi.RECORDS, new ReplayApi.RecordsRequest(id, null, after, FailureApi.MAX_PAGE));
                if (json) {
                    page.records().forEach(terminal()::jsonLine);
                } else {
                    table(
                            List.of("FAILURE", "MESSAGE", "OUTCOME", "REASON"),
                            page.records(),
                            record -> List.of(
                                    record.failureId(),
                                    record.messageId(),
                                    record.outcome().code(),
                                    Objects.toString(record.reason(), "")));
                }
                after = page.next();
            } while (after != null);
        }
    }

    @Command(
            name = "pause",
            description = "Pause a job after the batch in hand.",
            footer = "  sluice failures jobs pause 3f9a1c07b2de4a10")
    static final class Pause extends OneJob {

        @Override
        protected void run() throws InterruptedException {
            stop(ReplayApi.PAUSE, JobStatus.PAUSING);
        }
    }

    @Command(
            name = "resume",
            description = "Resume a job, with the pipeline's current version.",
            footer = "  sluice failures jobs resume 3f9a1c07b2de4a10 --wait")
    static final class Resume extends OneJob {
        @Option(names = "--rate", paramLabel = "N", description = "A new limit of records a second; 0 for none.")
        @Nullable
        Integer rate;

        @Option(names = "--wait", description = "Wait until it ends or pauses.")
        boolean wait;

        @Override
        protected void run() throws InterruptedException {
            setExitStatus(watcher().follow(api().call(ReplayApi.RESUME, new ReplayApi.Resume(id, rate)), wait, json));
        }
    }

    @Command(
            name = "cancel",
            description = "Cancel a job. What it has not sent stays open.",
            footer = "  sluice failures jobs cancel 3f9a1c07b2de4a10")
    static final class Cancel extends OneJob {

        @Override
        protected void run() throws InterruptedException {
            stop(ReplayApi.CANCEL, JobStatus.CANCELLING);
        }
    }

    @Override
    protected void run() {
        List<Job> jobs = new ArrayList<>();
        String after = null;
        do {
            ReplayApi.Jobs page =
                    api().call(ReplayApi.JOBS, new ReplayApi.JobsRequest(pipeline, after, FailureApi.MAX_PAGE));
            jobs.addAll(page.jobs());
            after = page.next();
        } while (after != null);
        list(
                json,
                jobs,
                "There are no replay jobs. Start one with: sluice failures replay",
                List.of(
                        "ID",
                        "STARTED",
                        "PIPELINE",
                        "STATUS",
                        "SELECTED",
                        "DELIVERED",
                        "FILTERED",
                        "FAILED",
                        "SKIPPED"),
                job -> List.of(
                        job.id(),
                        job.createdAt(),
                        job.pipeline(),
                        job.status().code(),
                        job.selected(),
                        job.delivered(),
                        job.filtered(),
                        job.failed(),
                        job.skipped()));
    }
}
