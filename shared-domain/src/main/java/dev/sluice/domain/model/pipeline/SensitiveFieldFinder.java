package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.step.FieldUse;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows sensitive fields through a pipeline's steps: back to what they are made from, and then on to all that is made
 * from those. A name that holds a sensitive value anywhere on the way counts as sensitive everywhere.
 */
final class SensitiveFieldFinder {
    /** Renames of an object into itself can double the paths each time. Past this many, the whole object counts. */
    private static final int MOST_PATHS = 1000;

    private final Set<List<String>> paths;

    private SensitiveFieldFinder(Set<List<String>> known) {
        paths = new HashSet<>(known);
    }

    /** {@code steps} are the uses of each step, in an order in which they can run. */
    static Set<List<String>> find(Set<List<String>> known, List<List<FieldUse>> steps) {
        var finder = new SensitiveFieldFinder(known);
        steps.reversed().forEach(finder::followBack);
        steps.forEach(finder::followOn);
        return Set.copyOf(finder.paths);
    }

    private void followBack(List<FieldUse> step) {
        for (FieldUse use : step) {
            if (use instanceof FieldUse.Masks(FieldKey key)) {
                paths.add(SensitiveFields.path(key));
            } else if (use instanceof FieldUse.Moves move) {
                move(move.to(), move.from());
            }
        }
        if (written(step).anyMatch(this::touches)) {
            read(step).forEach(paths::add);
        }
    }

    /** What a mask writes to another field is not sensitive, because it comes from no {@link FieldUse.Reads}. */
    private void followOn(List<FieldUse> step) {
        for (FieldUse use : step) {
            if (use instanceof FieldUse.Moves move) {
                move(move.from(), move.to());
            }
        }
        if (read(step).anyMatch(this::touches) || (!paths.isEmpty() && step.contains(new FieldUse.ReadsAny()))) {
            written(step).forEach(paths::add);
        }
    }

    private void move(FieldKey source, FieldKey destination) {
        List<String> from = SensitiveFields.path(source);
        for (List<String> path : List.copyOf(paths)) {
            if (SensitiveFields.overlap(path, from)) {
                Stream<String> rest = paths.size() < MOST_PATHS ? path.stream().skip(from.size()) : Stream.empty();
                paths.add(Stream.concat(SensitiveFields.path(destination).stream(), rest)
                        .toList());
            }
        }
    }

    private boolean touches(List<String> path) {
        return paths.stream().anyMatch(known -> SensitiveFields.overlap(known, path));
    }

    private static Stream<List<String>> read(List<FieldUse> step) {
        return step.stream()
                .flatMap(use -> use instanceof FieldUse.Reads(FieldKey key) ? Stream.of(key) : Stream.empty())
                .map(SensitiveFields::path);
    }

    private static Stream<List<String>> written(List<FieldUse> step) {
        return step.stream()
                .filter(use -> !(use instanceof FieldUse.Moves))
                .flatMap(use -> use.addedKey().stream())
                .map(SensitiveFields::path);
    }
}
