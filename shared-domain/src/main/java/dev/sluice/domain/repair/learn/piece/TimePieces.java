package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.PartialTime;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.TimePattern;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Offers pieces that rewrite a date or a time. It finds their patterns by matching a time's parts in the wanted values. */
public final class TimePieces {
    private static final int MAX_SOURCES = 8;
    private static final int ADJUSTED_SOURCES = 2;
    private static final int MAX_LITERAL = 6;
    private static final int MAX_RUNS_OF_A_TEXT = 10;
    private static final Pattern EPOCH = Pattern.compile("\\d{8}");

    /** The letters of a pattern that write one part. A pattern has at most one part of each role. */
    private record Part(String letters, int role, double cost, TimePattern pattern) {}

    private static final List<Part> PARTS = parts(
            "yyyy .2 yy .5",
            "MM .3 M .31 MMM .2 MMMM .21",
            "dd .3 d .31 o .3",
            "EEE .3 EEEE .3 i .4 e 1.9",
            "HH .3 H .32 h .31 hh .33",
            "mm .25 m 1.3",
            "ss .3 s 1.3",
            "SSS .5 SS .9 S 1.2 SSSSSS .6",
            "a .1",
            "Q .9 b 1.2",
            "w 1.3 ww 1.35",
            "D 1.4 DDD 1.3",
            "F 1.6");

    /** A pattern, with what it writes in each example. */
    private record Run(
            TimeSource source,
            TimeAdjustment adjustment,
            String pattern,
            List<Part> parts,
            List<String> texts,
            double cost) {}

    private final Pieces pieces;
    private final List<String> wanted;
    private final Map<List<String>, List<Run>> byTexts = new LinkedHashMap<>();
    private final Map<Part, List<String>> partTexts = new LinkedHashMap<>();
    private boolean explainedAllDigits;

    private TimePieces(Pieces pieces) {
        this.pieces = pieces;
        wanted = pieces.wantedInLowerCase();
    }

    public static void offer(List<TimeSource> all, Pieces pieces) {
        List<TimeSource> sources = all.stream()
                .filter(source -> pieces.examples().stream()
                        .allMatch(example -> source.times().get(example).isPresent()))
                .limit(MAX_SOURCES)
                .toList();
        var search = new TimePieces(pieces);
        sources.forEach(source -> search.match(source, TimeAdjustment.NONE));
        if (search.wanted.stream().allMatch(EPOCH.asPredicate())) {
            sources.forEach(source ->
                    List.of("epochSeconds", "epochMillis").forEach(unit -> pieces.offer(source.written(unit))));
        }
        if (!search.explainedAllDigits) {
            for (TimeSource source : sources.subList(0, Math.min(ADJUSTED_SOURCES, sources.size()))) {
                PartialTime first =
                        source.times().get(pieces.examples().getFirst()).orElseThrow();
                if (first.hasTime() || first.hasMonth()) {
                    TimeAdjustment.candidates(first, pieces.wanted().getFirst())
                            .forEach(adjustment -> search.match(source, adjustment));
                }
            }
        }
        search.byTexts
                .values()
                .forEach(runs -> runs.stream()
                        .sorted(Comparator.comparingDouble(
                                run -> run.source().term().cost() + cost(run)))
                        .limit(MAX_RUNS_OF_A_TEXT)
                        .takeWhile(_ -> !pieces.budget().isUsedUp())
                        .forEach(run -> {
                            pieces.budget().spend(20);
                            RewriteTime operation = run.adjustment()
                                    .operation(
                                            new TimePattern(run.pattern()),
                                            run.source().reader());
                            pieces.offer(run.source().term().then(operation, cost(run)));
                        }));
    }

    private void match(TimeSource source, TimeAdjustment adjustment) {
        RewriteTime adjuster = adjustment.operation(PARTS.getFirst().pattern(), null);
        List<PartialTime> times = pieces.examples().stream()
                .map(example -> adjuster.adjust(source.times().get(example).orElseThrow()))
                .toList();
        partTexts.clear();
        for (Part part : PARTS) {
            List<String> texts = new ArrayList<>();
            for (int i = 0; i == texts.size() && i < times.size(); i++) {
                pieces.budget().spend(1);
                String text = part.pattern().write(times.get(i));
                if (text != null && wanted.get(i).contains(Shapes.lower(text))) {
                    texts.add(Shapes.lower(text));
                }
            }
            if (texts.size() == times.size()) {
                partTexts.put(part, texts);
            }
        }
        var empty = new Run(
                source,
                adjustment,
                "",
                List.of(),
                Collections.nCopies(times.size(), ""),
                0.6 + source.cost() + adjustment.cost());
        String first = wanted.getFirst();
        for (int start = 0; start < first.length() && !pieces.budget().isUsedUp(); start++) {
            if (!Shapes.isInsideToken(first, start)) {
                extend(empty, "", start);
            }
        }
    }

    /** Tries each part at a position of the first wanted value, after the run and a literal. */
    private void extend(Run run, String literal, int at) {
        String first = wanted.getFirst();
        pieces.budget().spend(1);
        partTexts.forEach((part, own) -> {
            if (!first.startsWith(own.getFirst(), at) || pieces.budget().isUsedUp() || !mayFollow(run, literal, part)) {
                return;
            }
            List<String> texts = new ArrayList<>();
            for (int i = 0; i < own.size(); i++) {
                texts.add(run.texts().get(i) + Shapes.lower(literal) + own.get(i));
                if (!wanted.get(i).contains(texts.getLast())) {
                    return;
                }
            }
            pieces.budget().spend(3);
            var longer = new Run(
                    run.source(),
                    run.adjustment(),
                    run.pattern() + quoted(literal) + part.letters(),
                    Stream.concat(run.parts().stream(), Stream.of(part)).toList(),
                    texts,
                    run.cost()
                            + part.cost()
                            + 0.2 * literal.chars().filter(Character::isLetter).count());
            int end = at + own.getFirst().length();
            if (!Shapes.isInsideToken(first, end)) {
                byTexts.computeIfAbsent(texts, _ -> new ArrayList<>()).add(longer);
                explainedAllDigits |= run.adjustment().equals(TimeAdjustment.NONE)
                        && IntStream.range(0, texts.size())
                                .allMatch(i -> digits(texts.get(i)) == digits(wanted.get(i)));
            }
            String original = pieces.wanted().getFirst().length() == first.length()
                    ? pieces.wanted().getFirst()
                    : first;
            for (int next = end; next < first.length() && next - end <= MAX_LITERAL; next++) {
                if (next == end || !Shapes.isInsideToken(first, next)) {
                    extend(longer, original.substring(end, next), next);
                }
                if (Character.isDigit(first.charAt(next))) {
                    break;
                }
            }
        });
    }

    /** Numbers with nothing between them must have fixed widths, but for the first. */
    private static boolean mayFollow(Run run, String literal, Part part) {
        boolean unpadded = part.letters().length() == 1 && !part.letters().equals("a");
        boolean afterNumber =
                literal.isEmpty() && !run.parts().isEmpty() && !run.pattern().endsWith("MMM");
        return !(unpadded && afterNumber) && run.parts().stream().noneMatch(other -> other.role() == part.role());
    }

    /** Of patterns that write the same, people more often mean some than others. */
    private static double cost(Run run) {
        Set<String> has = run.parts().stream().map(Part::letters).collect(Collectors.toSet());
        boolean twelveHours = has.contains("h") || has.contains("hh");
        boolean allHours = has.contains("H") || has.contains("HH");
        boolean named = has.contains("MMM") || has.contains("MMMM");
        return run.cost()
                + ((twelveHours && !has.contains("a")) ? 0.5 : 0)
                + ((allHours && has.contains("a")) ? 1 : 0)
                + ((has.contains("M") && has.contains("dd")) || (has.contains("MM") && has.contains("d")) ? 1 : 0)
                + (named && has.contains("dd") ? 0.05 : 0);
    }

    private static long digits(String text) {
        return text.chars().filter(Character::isDigit).count();
    }

    private static String quoted(String literal) {
        String escaped = literal.replace("'", "''");
        return literal.matches("[^A-Za-z\\[\\]{}#]*") ? escaped : "'" + escaped + "'";
    }

    private static List<Part> parts(String... roles) {
        List<Part> parts = new ArrayList<>();
        for (int role = 0; role < roles.length; role++) {
            String[] words = roles[role].split(" ", -1);
            for (int i = 0; i < words.length; i += 2) {
                parts.add(new Part(words[i], role, Double.parseDouble(words[i + 1]), new TimePattern(words[i])));
            }
        }
        return List.copyOf(parts);
    }
}
