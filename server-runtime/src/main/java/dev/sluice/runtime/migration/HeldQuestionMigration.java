package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunQuestions;
import dev.sluice.runtime.source.files.run.RunStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Releases 1 to 3 stored only a reason for an ambiguous file. This stores its question, so that choices can be offered. */
record HeldQuestionMigration(MongoDatabase database, RunStore runs, RawBucket bucket) implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(HeldQuestionMigration.class);

    @Override
    public void run() {
        var pipelines = new PipelineStore(database);
        for (Run run : database.getCollection("runs", Run.class)
                .find(Filters.and(
                        Filters.eq("status", Status.HELD),
                        Filters.eq("hold", Hold.AMBIGUITY),
                        Filters.eq("reading.question", null)))
                .into(new ArrayList<>())) {
            pipelines
                    .version(
                            run.pipelineId(),
                            Objects.requireNonNullElse(run.execution().pipelineVersion(), 0))
                    .flatMap(version -> question(run, version.pipeline()))
                    .ifPresent(question -> runs.end(
                            run,
                            new RunOutcome(
                                    Status.HELD,
                                    question.columns() == null ? Hold.AMBIGUITY : Hold.COLUMNS,
                                    question.reason(),
                                    question,
                                    null)));
        }
    }

    private Optional<Question> question(Run run, Pipeline pipeline) {
        try {
            return RunQuestions.ofEntry(
                    bucket.source(runs.object(run, run.progress().object()).orElseThrow()),
                    run.readPlan(pipeline, HistoryRevision.NONE),
                    run.progress().entry());
        } catch (IOException | ObjectStoreException e) {
            LOG.info("The file of the held run {} cannot be read again: {}", run.id(), e.toString());
            return Optional.empty();
        }
    }
}
