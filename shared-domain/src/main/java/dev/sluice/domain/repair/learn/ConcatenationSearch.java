package dev.sluice.domain.repair.learn;

import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.repair.learn.piece.Pieces;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest rows of pieces and literal text that spell the wanted values of all examples at once. It is a search
 * for shortest paths, in which a state is how much of each wanted value has been spelt.
 */
final class ConcatenationSearch {
    private static final int PATHS_OF_A_STATE = 6;
    private static final double WORST_DETOUR = 1.5;
    private static final double PIECE = 1;
    private static final double CUT_TOKEN = 0.9;
    private static final double CUT_DECIMAL = 1.5;
    private static final Pattern DECIMAL = Pattern.compile("(?<![\\d.])\\d++\\.\\d++(?!\\.\\d)");
    private static final double SAME_ROUNDING = 1;

    /** A piece that is empty in some examples is a condition that does not show. */
    private static final double SOMETIMES_EMPTY = 2;

    /** A path ends in a term, or else in one character of literal text. */
    private record Path(@Nullable Path previous, @Nullable Term term, char literal, double cost) {}

    private record State(int sum, List<Integer> offsets) {}

    private final FieldTask task;
    private final Pieces pieces;
    private final List<String> wanted;
    private final double[] literalCosts;
    private final BitSet insideDecimals = new BitSet();
    private final Map<State, List<Path>> arrivals = new HashMap<>();
    private final TreeMap<Integer, List<State>> waiting = new TreeMap<>();

    ConcatenationSearch(FieldTask task, Pieces pieces) {
        this.task = task;
        this.pieces = pieces;
        wanted = pieces.wanted();
        DECIMAL.matcher(wanted.getFirst())
                .results()
                .forEach(match -> insideDecimals.set(match.start() + 1, match.end()));
        literalCosts = literalCosts(
                wanted.getFirst(), task.sourceText(pieces.examples().getFirst()));
    }

    /** For each character, what it costs as literal text. A word or a number that the record seems to supply costs more. */
    static double[] literalCosts(String text, String source) {
        double[] costs = new double[text.length()];
        List<String> words = Shapes.tokens(source);
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            costs[at] += Character.isDigit(c) ? 0.8 : Character.isLetter(c) ? 0.2 : 0.1;
            if (Character.isLetterOrDigit(c) && !Shapes.isInsideToken(text, at)) {
                int end = at + 1;
                while (Shapes.isInsideToken(text, end)) {
                    end++;
                }
                String token = Shapes.lower(text.substring(at, end));
                boolean supplied = (token.length() > 1 || Character.isDigit(c))
                        ? source.contains(token)
                        : words.stream().anyMatch(word -> word.startsWith(token));
                supplied |= words.stream().anyMatch(word -> word.length() > 2 && token.contains(word));
                costs[at] += supplied ? 3.2 + 0.2 * token.length() : Character.isDigit(c) ? 2.6 : 1.6;
                if (supplied && Character.isDigit(c)) {
                    Arrays.fill(costs, at + 1, end, 1);
                }
            }
        }
        return costs;
    }

    /** The cheapest programs that differ on the sample, the best first. */
    List<Explanation> search(FieldType type) {
        List<Pieces.Group> groups = pieces.groups();
        arrive(Collections.nCopies(wanted.size(), 0), new Path(null, null, ' ', 0));
        List<Integer> end = wanted.stream().map(String::length).toList();
        while (!waiting.isEmpty() && task.budget().left() > -100_000) {
            for (State state : waiting.pollFirstEntry().getValue()) {
                List<Path> paths = best(Objects.requireNonNull(arrivals.remove(state)));
                if (state.offsets().equals(end)) {
                    return paths.stream()
                            .map(path -> Explanation.of(program(path, type), wanted.size(), path.cost()))
                            .toList();
                }
                task.budget().spend(5 + groups.size() / 8);
                groups.forEach(group -> follow(state.offsets(), paths, group));
                followLiteral(state.offsets(), paths);
            }
        }
        return List.of();
    }

    private void follow(List<Integer> offsets, List<Path> paths, Pieces.Group group) {
        for (int i = 0; i < wanted.size(); i++) {
            if (!wanted.get(i).startsWith(group.texts().get(i), offsets.get(i))) {
                return;
            }
        }
        List<Integer> next = IntStream.range(0, wanted.size())
                .mapToObj(i -> offsets.get(i) + group.texts().get(i).length())
                .toList();
        double extra = PIECE
                + (group.texts().contains("") && !wanted.contains("") ? SOMETIMES_EMPTY : 0)
                + cutCost(next)
                + (cutsDecimal(offsets) || cutsDecimal(next) ? CUT_DECIMAL : 0);
        task.budget().spend(paths.size());
        for (Path path : paths) {
            group.pieces()
                    .forEach(piece -> arrive(
                            next,
                            new Path(
                                    path,
                                    piece.term(),
                                    ' ',
                                    path.cost()
                                            + piece.cost()
                                            + extra
                                            - (repeatsRounding(path, piece.term()) ? SAME_ROUNDING : 0))));
        }
    }

    /** The two ends of a range are rounded alike. */
    private static boolean repeatsRounding(Path path, Term term) {
        Object rounding = term.rounding();
        Path last = path;
        while (rounding != null && last.term() == null && last.previous() != null) {
            last = last.previous();
        }
        return rounding != null
                && last.term() != null
                && rounding.equals(last.term().rounding());
    }

    private void followLiteral(List<Integer> offsets, List<Path> paths) {
        int at = offsets.getFirst();
        if (at == wanted.getFirst().length()) {
            return;
        }
        char c = wanted.getFirst().charAt(at);
        if (IntStream.range(1, wanted.size())
                .allMatch(i -> wanted.get(i).startsWith(String.valueOf(c), offsets.get(i)))) {
            List<Integer> next = offsets.stream().map(offset -> offset + 1).toList();
            // What several examples agree on is more likely to be literal.
            double cost = literalCosts[at] * (wanted.size() > 2 ? 0.6 : wanted.size() > 1 ? 0.8 : 1);
            for (Path path : paths) {
                double start = path.term() == null && path.previous() != null ? 0 : 0.3;
                arrive(next, new Path(path, null, c, path.cost() + cost + start));
            }
        }
    }

    /** A piece seldom ends inside a word or a number. */
    private double cutCost(List<Integer> offsets) {
        return IntStream.range(0, wanted.size()).allMatch(i -> Shapes.isInsideToken(wanted.get(i), offsets.get(i)))
                ? CUT_TOKEN
                : 0;
    }

    private boolean cutsDecimal(List<Integer> offsets) {
        return insideDecimals.get(offsets.getFirst());
    }

    private void arrive(List<Integer> offsets, Path path) {
        var state = new State(offsets.stream().mapToInt(Integer::intValue).sum(), offsets);
        List<Path> paths = arrivals.computeIfAbsent(state, _ -> {
            waiting.computeIfAbsent(state.sum(), _ -> new ArrayList<>()).add(state);
            return new ArrayList<>();
        });
        if (paths.isEmpty() || path.cost() < paths.getFirst().cost()) {
            paths.addFirst(path);
        } else if (path.cost() <= paths.getFirst().cost() + WORST_DETOUR) {
            paths.add(path);
        }
    }

    private List<Path> best(List<Path> paths) {
        double worst = paths.getFirst().cost() + WORST_DETOUR;
        Set<List<Long>> seen = new HashSet<>();
        return paths.stream()
                .filter(path -> path.cost() <= worst)
                .sorted(Comparator.comparingDouble(Path::cost))
                .limit(5L * PATHS_OF_A_STATE)
                .filter(path -> seen.add(signature(path)))
                .limit(PATHS_OF_A_STATE)
                .toList();
    }

    /** For each row of the sample, a hash of what the path spells there. */
    private List<Long> signature(Path path) {
        List<Long> hashes = new ArrayList<>();
        for (int row = task.exampleCount(); row < task.rows().size(); row++) {
            long hash = 0;
            for (Path step = path; step.previous() != null; step = step.previous()) {
                String text = step.term() == null
                        ? String.valueOf(step.literal())
                        : step.term().text(row);
                for (int i = text.length() - 1; i >= 0; i--) {
                    hash = hash * 1_000_003 + text.charAt(i);
                }
            }
            hashes.add(hash);
        }
        task.budget().spend(1 + hashes.size() * (long) wanted.getFirst().length() / 100);
        return hashes;
    }

    private Program program(Path path, FieldType type) {
        List<String> literals = new ArrayList<>(List.of(""));
        List<Term> terms = new ArrayList<>();
        for (Path step = path; step.previous() != null; step = step.previous()) {
            if (step.term() == null) {
                literals.set(0, step.literal() + literals.getFirst());
            } else {
                terms.addFirst(step.term());
                literals.addFirst("");
            }
        }
        return terms.isEmpty()
                ? new Program.Constant(task.wanted(pieces.examples().getFirst()))
                : new Program.Concatenation(literals, terms, type);
    }
}
