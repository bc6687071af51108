package dev.sluice.runtime.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line that {@code sluice preview --bundle} prints. Scripts read the names of these components and of the nested ones. */
record PreviewLine(Verdict outcome, List<Delivery> deliveries, List<Failure> failures) {

    record Delivery(String target, JsonNode data) {}

    record Failure(
            @Nullable String entry,
            long line,
            Stage stage,
            @Nullable String nodeId,
            @Nullable String field,
            Problem.Type type,
            String message,
            String description,
            JsonNode currentInput) {}

    /** {@code entry} is the name inside an archive, or empty for a plain file. */
    static PreviewLine of(DryRun run, SensitiveFields sensitive, String entry, long line) {
        return new PreviewLine(
                run.verdict(),
                run.deliveries().stream()
                        .map(sent -> new Delivery(sent.target(), sent.data()))
                        .toList(),
                run.failures().stream()
                        .map(failed -> failure(failed, sensitive, entry, line))
                        .toList());
    }

    private static Failure failure(Outcome.Failed failed, SensitiveFields sensitive, String entry, long line) {
        Problem problem = sensitive.hide(failed.problem());
        return new Failure(
                entry.isEmpty() ? null : entry,
                line,
                failed.stage(),
                failed.nodeId(),
                problem.field(),
                problem.type(),
                problem.message(),
                problem.description(),
                sensitive.hide(failed.current()));
    }
}
