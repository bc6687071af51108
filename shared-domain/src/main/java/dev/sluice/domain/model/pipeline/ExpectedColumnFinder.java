package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.format.spi.ExpectedColumns;
import dev.sluice.domain.format.spi.ExpectedColumns.Column;
import dev.sluice.domain.format.spi.ExpectedColumns.Secrecy;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that a pipeline expects. It walks back from the targets to the start of {@code prepare}, and follows
 * each field that is read through the steps before it, to the step that creates it or to its name in the file.
 */
final class ExpectedColumnFinder {
    private static final FieldKey METADATA = FieldKey.named("_meta");

    private final Pipeline pipeline;
    private final Map<String, List<Read>> readsByNode = new HashMap<>();
    private final Set<FieldKey> filledKeys = new HashSet<>();
    private final Set<FieldKey> addedKeys = new HashSet<>();

    /** The reads whose field a step creates on at least one path. */
    private final Set<Integer> created = new HashSet<>();

    private int readCount;

    /** One place where a field is read. {@code keys} are the names that the field can have at the point reached. */
    private record Read(
            int id,
            List<FieldKey> keys,
            boolean masked,
            @Nullable Field field) {
        Read with(Stream<FieldKey> others) {
            return new Read(id, others.distinct().toList(), masked, field);
        }

        Read keeping(Predicate<FieldKey> kept) {
            return with(keys.stream().filter(kept));
        }

        boolean isWithin(FieldKey outer) {
            return keys.stream().anyMatch(key -> key.startsWith(outer));
        }
    }

    private ExpectedColumnFinder(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    static ExpectedColumns find(Pipeline pipeline) {
        boolean keyed = pipeline.targets().values().stream()
                .anyMatch(target -> !target.options().keys().isEmpty());
        return new ExpectedColumns(
                new ExpectedColumnFinder(pipeline).columns(),
                keyed && pipeline.schema().fields().isEmpty());
    }

    private List<Column> columns() {
        List<Read> graph = readsFrom(pipeline.startNodeId());
        List<Read> reads = new ArrayList<>();
        for (Field field : pipeline.schema().fields()) {
            var read = new Read(readCount++, List.of(field.key()), false, field);
            reads.add(read);
            if (addedKeys.stream().anyMatch(field.key()::startsWith)) {
                created.add(read.id());
            }
        }
        reads.addAll(graph);
        for (Step step : pipeline.prepare().reversed()) {
            reads = before(step, reads);
        }
        Map<List<FieldKey>, Column> columns = new LinkedHashMap<>();
        reads.forEach(read -> columns.merge(read.keys(), column(read), ExpectedColumnFinder::merged));
        return List.copyOf(columns.values());
    }

    private Column column(Read read) {
        FieldKey key = read.keys().getFirst();
        boolean filled = created.contains(read.id())
                || (!read.masked() && filledKeys.stream().anyMatch(key::startsWith));
        Secrecy unmasked =
                read.keys().stream().anyMatch(pipeline.sensitive()::touches) ? Secrecy.SENSITIVE : Secrecy.NONE;
        return new Column(read.keys(), filled, read.masked() ? Secrecy.MASKED : unmasked, read.field());
    }

    private static Column merged(Column first, Column second) {
        return new Column(
                first.keys(),
                first.filled() && second.filled(),
                Collections.max(List.of(first.secrecy(), second.secrecy())),
                first.field() == null ? second.field() : first.field());
    }

    /** What is read in this node and after it. */
    private List<Read> readsFrom(String id) {
        List<Read> reads = readsByNode.get(id);
        if (reads == null) {
            Node node = pipeline.node(id);
            List<Read> later = node.next().stream()
                    .flatMap(next -> readsFrom(next).stream())
                    .distinct()
                    .toList();
            reads = switch (node) {
                case Node.Transformation transformation -> before(transformation.step(), later);
                case Node.Branching(List<Node.Branch> branches) ->
                    reading(branches.stream().flatMap(branch -> branch.filter().fields().stream()), false, later);
                case Node.End(String targetId) -> {
                    Target target = pipeline.target(targetId);
                    yield reading(
                            target.options().fields().stream()
                                    .filter(key -> !(target.includeMetadata() && key.startsWith(METADATA))),
                            false,
                            later);
                }
            };
            readsByNode.put(id, reads);
        }
        return reads;
    }

    private List<Read> before(Step step, List<Read> later) {
        List<Read> reads = later;
        for (FieldUse use : step.uses().reversed()) {
            use.addedKey().ifPresent(addedKeys::add);
            reads = before(use, reads).stream()
                    .filter(read -> !read.keys().isEmpty())
                    .toList();
        }
        return reads;
    }

    private List<Read> before(FieldUse use, List<Read> later) {
        return switch (use) {
            case FieldUse.Reads(FieldKey key) -> reading(Stream.of(key), false, later);
            case FieldUse.ReadsAny _ -> later;
            case FieldUse.Masks(FieldKey key) -> reading(Stream.of(key), true, later);
            case FieldUse.Changes(FieldKey key) ->
                later.stream().map(read -> beforeChange(key, read)).toList();
            case FieldUse.Sets(FieldKey key) -> {
                later.stream()
                        .filter(read ->
                                read.isWithin(key) || read.keys().stream().anyMatch(key::startsWith))
                        .forEach(read -> created.add(read.id()));
                yield later.stream().filter(read -> !read.isWithin(key)).toList();
            }
            case FieldUse.Fills(FieldKey key) -> {
                filledKeys.add(key);
                yield reading(Stream.of(key), false, later);
            }
            case FieldUse.Types _ -> later;
            case FieldUse.Moves move -> beforeMove(move, later);
            case FieldUse.Removes(FieldKey key) ->
                later.stream()
                        .map(read -> read.keeping(each -> !each.startsWith(key)))
                        .toList();
            case FieldUse.Keeps(List<FieldKey> keys) ->
                later.stream()
                        .map(read -> read.keeping(
                                each -> keys.stream().anyMatch(kept -> each.startsWith(kept) || kept.startsWith(each))))
                        .toList();
        };
    }

    /** The file's values are not those that the schema sees, and the fields inside the new value are the step's. */
    private static Read beforeChange(FieldKey changed, Read read) {
        return read.isWithin(changed)
                ? new Read(read.id(), read.keys(), read.masked(), null)
                        .with(read.keys().stream().map(key -> key.startsWith(changed) ? changed : key))
                : read;
    }

    /** A record that has the new name already passes a rename unchanged, so either name will do. */
    private List<Read> beforeMove(FieldUse.Moves move, List<Read> later) {
        FieldKey from = move.from();
        FieldKey to = move.to();
        boolean readLater = later.stream().anyMatch(read -> read.keys().contains(to) && !created.contains(read.id()));
        later.stream()
                .filter(read -> !read.isWithin(to) && read.keys().stream().anyMatch(to::startsWith))
                .forEach(read -> created.add(read.id()));
        return (readLater ? later : reading(Stream.of(to), false, later))
                .stream()
                        .map(read -> read.with(read.keys().stream().flatMap(key -> {
                            if (key.startsWith(to)) {
                                List<FieldKey.Part> rest = key.parts()
                                        .subList(to.parts().size(), key.parts().size());
                                return Stream.of(
                                        new FieldKey(Stream.concat(from.parts().stream(), rest.stream())
                                                .toList()),
                                        key);
                            }
                            return move.always() && key.startsWith(from) ? Stream.empty() : Stream.of(key);
                        })))
                        .toList();
    }

    private List<Read> reading(Stream<FieldKey> keys, boolean masked, List<Read> later) {
        List<Read> reads = new ArrayList<>();
        keys.distinct().forEach(key -> reads.add(new Read(readCount++, List.of(key), masked, null)));
        reads.addAll(later);
        return reads;
    }
}
