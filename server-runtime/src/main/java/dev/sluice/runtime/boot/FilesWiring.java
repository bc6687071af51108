package dev.sluice.runtime.boot;

import dev.sluice.runtime.auth.audit.AuditLog;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.ops.doctor.HiddenFileChecks;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.answer.ReadHistoryStore;
import dev.sluice.runtime.source.files.answer.RememberedAnswers;
import dev.sluice.runtime.source.files.intake.BucketSource;
import dev.sluice.runtime.source.files.load.FileActivities;
import dev.sluice.runtime.source.files.load.QueuedRuns;
import dev.sluice.runtime.source.files.load.RepeatRunner;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.Receipts;
import dev.sluice.runtime.source.files.run.RunAccess;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.files.run.RunQuestions;
import dev.sluice.runtime.source.files.run.RunRoutes;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.run.UnfinishedRuns;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import dev.sluice.runtime.source.files.upload.RawBucketAccess;
import dev.sluice.runtime.source.files.upload.RawBucketRoutes;
import dev.sluice.runtime.source.files.upload.UploadSource;
import dev.sluice.runtime.source.files.upload.UploadStore;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;

/** The parts between an object in the raw bucket and its receipt, wired together. */
record FilesWiring(
        PendingWork pendingWork,
        RunAdmission admission,
        BucketSource drop,
        UploadSource uploads,
        RememberedAnswers answers,
        RecordSampler sampler,
        RunRoutes runs,
        HiddenFileChecks hiddenFiles) {
    static FilesWiring wire(
            Platform platform,
            CatalogWiring catalog,
            Routes routes,
            Workflows workflows,
            RunStore store,
            BatchRunner runner,
            RepeatRunner.Services repeats) {
        var client = platform.objects().asyncClient();
        var bucket = new RawBucket(client, platform.objects().rawBucket());
        var uploaded = new UploadStore(platform.mongo().database(), bucket);

        var access = new RunAccess(store, catalog.tenants());
        var receipts = new Receipts(
                store, catalog.pipelines(), access, platform.health().disk());
        var histories = new ReadHistoryStore(platform.mongo().database());
        var questions = new RunQuestions(store, histories, catalog.pipelines(), bucket, runner.targets());
        var launcher = new WorkflowLauncher("file runs", workflows, new QueuedRuns(store));
        var answers = new RememberedAnswers(
                histories,
                catalog.drafts(),
                catalog.pipelines(),
                new AuditLog(platform.mongo().database(), catalog.tenants()),
                pipelineId -> {
                    questions.resumeAnswered(pipelineId);
                    launcher.wake(pipelineId);
                });
        answers.addTo(routes);
        catalog.deletionCleanup().onDeleted(pipeline -> {
            histories.deleteAll(pipeline.id());
            repeats.failures().corrections().deleteAll(pipeline.id());
            repeats.sent().deleteAll(pipeline.id());
        });
        FileActivities.register(
                platform.settings(),
                platform.mongo(),
                workflows,
                questions,
                answers,
                runner,
                repeats,
                launcher,
                platform.health().disk());
        catalog.writes().onChange(launcher::wake);
        var admission = new RunAdmission(store, launcher::wake);
        var drop = new BucketSource(
                platform.settings(),
                platform.mongo().database(),
                bucket,
                platform.fileQueue(),
                uploaded,
                catalog.tenants(),
                catalog.pipelines(),
                admission,
                platform.scheduler());
        var runRoutes = new RunRoutes(
                store,
                receipts,
                access,
                catalog.pipelines(),
                questions,
                repeats.rules(),
                drop.intake(),
                launcher::wake);
        runRoutes.addTo(routes);
        var uploads = new UploadSource(
                uploaded,
                client,
                bucket,
                catalog.tenants(),
                drop.intake(),
                platform.health(),
                runRoutes::requireReplaceable);
        new RawBucketRoutes(
                        bucket, new RawBucketAccess(catalog.tenants()), catalog.pipelines(), drop.intake(), receipts)
                .addTo(routes);
        return new FilesWiring(
                new UnfinishedRuns(store, platform.temporal()),
                admission,
                drop,
                uploads,
                answers,
                new RecordSampler(store, histories, catalog.pipelines(), bucket),
                runRoutes,
                new HiddenFileChecks(platform.objects(), drop.hiddenFolders(), receipts));
    }

    /** For every role, as a managed MinIO notifies the process that started it. */
    void addWebhookTo(Routes routes, Platform platform) {
        drop.addWebhookTo(
                routes,
                new BearerToken("webhookToken", platform.plan().credentials().webhookToken()));
    }
}
