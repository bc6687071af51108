package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.repair.SuggestionApi.FailedRow;
import dev.sluice.domain.api.repair.SuggestionApi.Rows;
import dev.sluice.domain.api.repair.SuggestionApi.RowsRequest;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.repair.learn.task.Fields;
import dev.sluice.domain.repair.suggest.Suggester;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.work.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gives a selection's newest records as rows of a table: before and after a repair, with what is then wrong in each. */
record RepairedRows(ReplayableRecords records, Pipelines pipelines) {
    private static final long MOST_BYTES = 16L << 20;

    Rows of(RowsRequest request) {
        LivePipeline current = records.pipeline(request.selection());
        Repair repair = Repair.of(request.selection(), request.repair(), null, pipelines.salts(), current);
        LivePipeline pipeline = pipelines.withTables(current, repair.steps(), TableStore.CURRENT);
        int limit = FailureApi.pageSize(request.limit());
        List<Selected> found = new ArrayList<>();
        String after = null;
        do {
            after = records.select(pipeline.ids(), request.selection(), after, found::addAll)
                    .next();
        } while (after != null && found.size() <= limit);
        int taken = 0;
        for (long bytes = 0; taken < Math.min(limit, found.size()) && bytes < MOST_BYTES; taken++) {
            bytes += found.get(taken).bytes();
        }

        var table = new Table(pipeline.pipeline(), new ArrayList<>(), new TreeSet<>(), new TreeSet<>());
        records.load(found.subList(0, taken)).forEachOrdered(loaded -> {
            if (loaded instanceof Loaded.Ready(Selected record, Message message)) {
                table.add(record.failureId(), repair.applyTo(message));
            }
        });
        return new Rows(table.rows, List.copyOf(table.numbers), List.copyOf(table.hidden), taken == found.size());
    }

    private record Table(Pipeline pipeline, List<FailedRow> rows, Set<String> numbers, Set<String> hidden) {
        void add(String failureId, Message message) {
            if (!(message.content() instanceof Message.Parsed parsed)) {
                return;
            }
            var before = (ObjectNode) parsed.original();
            DryRun run = DryRun.of(pipeline, message.input(parsed));
            ObjectNode after = run.visits().stream()
                    .filter(visit -> visit.stage() == Stage.REPAIR)
                    .flatMap(visit -> Stream.ofNullable(visit.after()))
                    .findFirst()
                    .orElse(before);
            SensitiveFields sensitive = message.sensitive(pipeline);
            Map<String, String> problems = new LinkedHashMap<>();
            run.failures().stream()
                    .flatMap(failed -> sensitive.hide(failed.problem()).each().stream())
                    .filter(problem -> problem.field() != null)
                    .forEach(problem -> problems.putIfAbsent(
                            source(FieldKey.parse(Objects.requireNonNull(problem.field())), after), problem.message()));
            pipeline.schema().fields().stream()
                    .filter(field -> field.type().isNumber())
                    .forEach(field -> numbers.add(source(field.key(), after)));
            Stream.concat(
                            Fields.of(List.of(before, after)).stream(),
                            problems.keySet().stream().map(FieldKey::parse))
                    .filter(sensitive::touches)
                    .forEach(key -> hidden.add(key.toString()));
            FailureLog.Source file = message.source();
            rows.add(new FailedRow(
                    failureId,
                    message.id().toString(),
                    file == null ? null : file.shortName(),
                    file == null ? null : file.line(),
                    sensitive.hide(before),
                    sensitive.hide(after),
                    problems));
        }

        private String source(FieldKey key, ObjectNode record) {
            return Suggester.source(pipeline, key, record).toString();
        }
    }
}
