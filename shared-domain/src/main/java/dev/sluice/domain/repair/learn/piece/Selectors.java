package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.value.PartKind;
import dev.sluice.domain.model.value.Spans;
import dev.sluice.domain.model.value.TakeName;
import dev.sluice.domain.model.value.TakeNumber;
import dev.sluice.domain.model.value.TextEdits;
import dev.sluice.domain.model.value.TextEdits.Replace;
import dev.sluice.domain.model.value.TextParts.Between;
import dev.sluice.domain.model.value.TextParts.Side;
import dev.sluice.domain.model.value.TextParts.Split;
import dev.sluice.domain.model.value.TextParts.Take;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses, with their costs, the operations worth trying on a term: those that its values in the examples suggest. */
final class Selectors {
    private static final int MAX_PART = 12;
    private static final int MAX_SEPARATORS = 14;
    private static final int MAX_WORDS = 12;
    private static final List<String> BRACKETS = List.of("()", "[]", "{}", "<>", "\"\"", "''");

    /** A word with the punctuation after it, such as {@code id=}. */
    private static final Pattern LABEL = Pattern.compile("(\\p{L}[\\p{L}_]*+)([^\\p{L}\\p{N}]{0,4})");

    private final FieldTask task;
    private final Map<List<Object>, Boolean> repeated = new HashMap<>();

    /** What the wanted values have between their words, and "" for nothing. */
    private final Set<String> wantedSeparators = new LinkedHashSet<>(List.of(""));

    private final Map<ValueOperation, Double> found = new LinkedHashMap<>();

    Selectors(FieldTask task) {
        this.task = task;
        for (int example : task.examples()) {
            Pattern.compile("(?<=\\S)(?:[^\\p{L}\\p{N}\\s]?\\s|[^\\p{L}\\p{N}\\s])(?=\\S)")
                    .matcher(task.wantedText(example))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .limit(Math.max(0, 4 - wantedSeparators.size()))
                    .forEach(wantedSeparators::add);
        }
    }

    Map<ValueOperation, Double> of(Term term) {
        found.clear();
        List<String> texts = task.examples().stream().map(term::text).toList();
        boolean whole = term.depth() == 0;
        Set<String> symbols = new LinkedHashSet<>();
        texts.forEach(text -> PartKind.SYMBOLS.find(text).texts().forEach(run -> {
            run.codePoints().mapToObj(Character::toString).forEach(symbols::add);
            if (whole && run.length() <= 3) {
                symbols.add(run);
            }
        }));
        texts.stream().filter(text -> text.contains("\t")).forEach(_ -> symbols.add("\t"));
        texts.stream().filter(text -> text.contains("\n")).forEach(_ -> symbols.add("\n"));
        texts.stream().filter(text -> text.contains(", ")).forEach(_ -> symbols.add(", "));
        texts.stream().filter(text -> text.contains(" - ")).forEach(_ -> symbols.add(" - "));
        List<String> separators = symbols.stream()
                .limit(whole ? 2 * MAX_SEPARATORS : MAX_SEPARATORS)
                .toList();
        separators.forEach(separator -> splits(separator, texts, whole));
        splits(null, texts, whole);
        for (PartKind kind : PartKind.values()) {
            parts(kind, texts, whole);
        }
        for (String pair : BRACKETS) {
            if (symbols.contains(pair.substring(0, 1))) {
                offer(new Between(pair.substring(0, 1), pair.substring(1)), 0.95);
                offer(
                        new Between(
                                pair.substring(0, 1).repeat(2),
                                pair.substring(1).repeat(2)),
                        1.1);
                offer(new Replace(pair.substring(0, 1), null, pair.substring(1), null), 1.6);
                offer(new Replace(pair.substring(0, 1), " ", pair.substring(1), null), 1.9);
            }
        }
        if (texts.stream().anyMatch(text -> text.chars().anyMatch(Character::isDigit))) {
            offer(new TakeNumber("."), task.wanted(0).isNumber() ? 0.95 : 1.05);
            offer(new TakeNumber(","), 1.4);
        }
        if (term.depth() <= 1 && texts.stream().anyMatch(text -> text.contains(" "))) {
            Stream.of(TakeName.Part.values()).forEach(part -> offer(new TakeName(part), 1.45));
        }
        offer(new TextEdits.TidySpaces(), 0.8);
        if (texts.stream().anyMatch(text -> text.chars().anyMatch(c -> c > 127))) {
            offer(new TextEdits.RemoveAccents(), 0.9);
        }
        if (term.depth() <= 1) {
            labels(term, texts);
        }
        replacements(term, texts, separators);
        task.budget().spend(found.size());
        return found;
    }

    private void offer(ValueOperation operation, double cost) {
        found.merge(operation, cost, Math::min);
    }

    private void splits(@Nullable String separator, List<String> texts, boolean whole) {
        int count = texts.stream()
                .mapToInt(text -> Spans.split(text, separator).count())
                .max()
                .orElse(0);
        double base = separator == null ? 1.02 : 0.98 + 0.02 * separator.length();
        for (int part : positions(count > 1 ? count : 0, whole ? MAX_PART : 4)) {
            offer(new Split(separator, part, null), base + cost(part));
            if (Math.abs(part) <= 4) {
                offer(new Split(separator, 1, part), base + 0.4 + cost(part));
                offer(new Split(separator, part, -1), base + 0.4 + cost(part));
            }
            if (whole && count > 3 && Math.abs(part) <= 4) {
                offer(new Split(separator, part, -2), base + 0.8 + cost(part));
                offer(new Split(separator, part, part == -1 ? part : part + 1), base + 0.8 + cost(part));
            }
        }
    }

    private void parts(PartKind kind, List<String> texts, boolean whole) {
        int count =
                texts.stream().mapToInt(text -> kind.find(text).count()).max().orElse(0);
        double base = switch (kind) {
            case NUMBER -> 1.1;
            case DIGITS -> 1.12;
            case WORD, LETTERS -> 1.15;
            case INITIAL, CAPITALS, CAPITALISED -> 1.3;
            case CAPITAL -> 1.4;
            case SYMBOLS -> 1.8;
        };
        for (int part : positions(count, whole ? MAX_PART / 2 : 2)) {
            offer(new Take(kind, part, null, null), base + cost(part));
            if (Math.abs(part) <= (whole ? 2 : 1) && kind != PartKind.INITIAL && kind != PartKind.CAPITAL) {
                Stream.of(Side.values())
                        .forEach(side -> offer(new Take(kind, part, side, null), base + 0.5 + cost(part)));
            }
        }
        if (count > 1) {
            wantedSeparators.forEach(separator -> offer(
                    new Take(kind, null, null, separator.isEmpty() ? null : separator),
                    base + (separator.isEmpty() ? 0.2 : 0.5)));
        }
    }

    /** Words that many lines share can mark where a part starts or ends. */
    private void labels(Term term, List<String> texts) {
        texts.stream()
                .flatMap(text -> LABEL.matcher(text).results())
                .filter(label -> isInSeveralLines(term, label.group()))
                .map(label -> List.of(label.group(), label.group(1)))
                .distinct()
                .limit(term.depth() == 0 ? 3 * MAX_WORDS : 3)
                .forEach(label -> {
                    offer(new Between(label.getFirst(), null), 1.3);
                    offer(new Between(null, label.getLast()), 1.6);
                    offer(new Between(null, " " + label.getLast()), 1.5);
                    offer(new Split(label.getFirst(), -1, null), 1.7);
                });
    }

    /** Replaces what a wanted value lacks with what it has anew. Words must recur, or this would only memorise. */
    private void replacements(Term term, List<String> texts, List<String> symbols) {
        for (int example : task.examples()) {
            String text = texts.get(example);
            String wanted = task.wantedText(example);
            Stream.concat(symbols.stream(), Stream.of(" "))
                    .filter(symbol -> text.contains(symbol)
                            && Spans.split(wanted, symbol).count()
                                    < Spans.split(text, symbol).count())
                    .forEach(symbol ->
                            wantedSeparators.forEach(with -> replace(symbol, with, with.isEmpty() ? 1.3 : 1.5)));
            if (term.operations().stream().allMatch(Replace.class::isInstance)) {
                List<String> had = Shapes.tokens(text);
                List<String> has = Shapes.tokens(wanted);
                List<String> added = has.stream()
                        .filter(word -> !had.contains(word) && !Character.isDigit(word.charAt(0)))
                        .limit(3)
                        .toList();
                had.stream()
                        .filter(word -> !Shapes.lower(wanted).contains(Shapes.lower(word)) || !added.isEmpty())
                        .filter(word -> !has.contains(word)
                                && !Character.isDigit(word.charAt(0))
                                && isInSeveralLines(term, word))
                        .limit(3)
                        .forEach(word -> added.forEach(
                                with -> offer(new Replace(word, with, null, TextEdits.Match.WHOLE_WORDS), 2.6)));
                difference(term, text, wanted);
            }
        }
    }

    /** Replaces what is left between the start and the end that the two texts share. */
    private void difference(Term term, String text, String wanted) {
        int shared = Math.min(text.length(), wanted.length());
        int start = 0;
        while (start < shared && text.charAt(start) == wanted.charAt(start)) {
            start++;
        }
        int tail = 0;
        while (tail < shared - start
                && text.charAt(text.length() - 1 - tail) == wanted.charAt(wanted.length() - 1 - tail)) {
            tail++;
        }
        for (int margin = 0; margin <= Math.min(1, Math.min(start, tail)) && start + tail > 0; margin++) {
            String find = text.substring(start - margin, text.length() - tail + margin);
            String with = wanted.substring(start - margin, wanted.length() - tail + margin);
            if (!find.isEmpty() && with.length() <= 20 && Values.isValidUnicode(find) && isInSeveralLines(term, find)) {
                boolean inWord = Shapes.isInsideToken(text, start) || Shapes.isInsideToken(text, text.length() - tail);
                replace(
                        find,
                        with,
                        1.9
                                + 0.5 * margin
                                + (inWord ? 1.5 : 0)
                                + 0.1 * with.length()
                                + (find + with)
                                        .chars()
                                        .filter(Character::isDigit)
                                        .count());
            }
        }
    }

    private void replace(String find, String with, double cost) {
        offer(new Replace(find, with.isEmpty() ? null : with, null, null), cost);
    }

    private boolean isInSeveralLines(Term term, String part) {
        return repeated.computeIfAbsent(
                List.of(term.field(), part), _ -> task.repeats(term.field(), value -> value.contains(part)));
    }

    private static List<Integer> positions(int count, int most) {
        return IntStream.rangeClosed(1, Math.min(count, most))
                .boxed()
                .flatMap(part -> Stream.of(part, -part))
                .toList();
    }

    private static double cost(int part) {
        return 0.25 * Math.log(Math.abs(part)) + (part < 0 ? 0.06 : 0);
    }
}
