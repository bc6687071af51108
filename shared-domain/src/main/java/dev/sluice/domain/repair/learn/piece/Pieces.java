package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.TextEdits;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.task.Budget;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the terms whose value is a part of the wanted value in each of some examples. */
public final class Pieces {
    private static final int MAX_JUDGED = 24;
    private static final int MAX_KEPT = 7;
    private static final double FAILURE = 2.5;
    private static final double EMPTINESS = 1.2;
    private static final double ODDNESS = 0.8;
    private static final double CAST = 0.3;
    private static final double LOST_DIGITS = 2;
    private static final String FILLERS = "0 *_-.#xX";

    /** A term, with a cost that also says how badly it suits the sample. */
    public record Piece(Term term, double cost) {}

    /** The best pieces that have these texts in the examples. */
    public record Group(List<String> texts, List<Piece> pieces) {}

    private final FieldTask task;
    private final List<Integer> examples;
    private final List<String> wanted;
    private final List<String> wantedInLowerCase;
    private final boolean numeric;
    private final LostDigits lostDigits;
    private final Map<List<String>, List<Term>> byTexts = new LinkedHashMap<>();

    public Pieces(FieldTask task, List<Integer> examples) {
        this.task = task;
        this.examples = examples;
        wanted = examples.stream().map(task::wantedText).toList();
        wantedInLowerCase = wanted.stream().map(Shapes::lower).toList();
        numeric = task.wanted(examples.getFirst()).isNumber();
        lostDigits = new LostDigits(task, examples);
    }

    public List<Integer> examples() {
        return examples;
    }

    boolean hasAllExamples() {
        return examples.size() == task.exampleCount();
    }

    public List<String> wanted() {
        return wanted;
    }

    List<String> wantedInLowerCase() {
        return wantedInLowerCase;
    }

    public Budget budget() {
        return task.budget();
    }

    /** Keeps the term if it fits as it is, in another letter case, or padded. */
    public void offer(Term term) {
        task.budget().spend(1);
        boolean letters = false;
        for (int i = 0; i < examples.size(); i++) {
            String value = text(term, i);
            if (value == null
                    || value.length() > wanted.get(i).length()
                    || !wantedInLowerCase.get(i).contains(Shapes.lower(value))) {
                return;
            }
            letters |= value.chars().anyMatch(Character::isLetter);
        }
        keep(term);
        if (letters) {
            for (TextEdits.LetterCase letterCase : TextEdits.LetterCase.values()) {
                keep(term.then(
                        new TextEdits.ChangeCase(letterCase), letterCase == TextEdits.LetterCase.SENTENCE ? 0.7 : 0.6));
            }
        }
    }

    public List<Group> groups() {
        double[] weights = task.weights(examples);
        List<Group> groups = new ArrayList<>();
        byTexts.forEach((texts, terms) -> {
            terms.sort(Term.CHEAPEST_FIRST);
            int judged = texts.stream().allMatch(text -> text.length() <= 1) ? MAX_JUDGED / 3 : MAX_JUDGED;
            Set<List<@Nullable String>> seen = new HashSet<>();
            groups.add(new Group(
                    texts,
                    IntStream.range(0, terms.size())
                            .filter(rank -> rank < (task.budget().isUsedUp() ? 1 : judged)
                                    || terms.get(rank).isComputed())
                            .mapToObj(terms::get)
                            .filter(term -> seen.add(term.values()))
                            .map(term -> new Piece(
                                    term,
                                    term.cost()
                                            + misfit(term, weights)
                                            + (needsCast(term) ? CAST : 0)
                                            + (lostDigits.areLostBy(term, weights) ? LOST_DIGITS : 0)))
                            .sorted(Comparator.comparingDouble(Piece::cost))
                            .limit(MAX_KEPT)
                            .toList()));
        });
        return groups;
    }

    private boolean needsCast(Term term) {
        ValueOperation last = term.lastOperation();
        return numeric && (last == null || !last.givesNumber());
    }

    private void keep(Term term) {
        if (add(term) && !numeric && term.cost() < 5) {
            paddings(term).forEach(pad -> add(term.then(pad, 1.2)));
        }
    }

    private boolean add(Term term) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < examples.size(); i++) {
            String value = text(term, i);
            if (value == null || !wanted.get(i).contains(value)) {
                return false;
            }
            texts.add(value);
        }
        return !texts.stream().allMatch(String::isEmpty)
                && byTexts.computeIfAbsent(texts, _ -> new ArrayList<>()).add(term);
    }

    /** A wanted number is matched by its value, however the term writes it. */
    private @Nullable String text(Term term, int position) {
        String value = term.value(examples.get(position));
        return numeric && value != null ? FieldTask.plainNumber(value) : value;
    }

    private Set<TextEdits.Pad> paddings(Term term) {
        Set<TextEdits.Pad> pads = new LinkedHashSet<>();
        for (int i = 0; i < examples.size(); i++) {
            String value = term.text(examples.get(i));
            for (TextEdits.End side : TextEdits.End.values()) {
                String whole = wanted.get(i);
                int step = side == TextEdits.End.LEFT ? -1 : 1;
                int first = step < 0 ? whole.lastIndexOf(value) - 1 : whole.indexOf(value) + value.length();
                int at = first;
                while (at >= 0 && at < whole.length() && whole.charAt(at) == whole.charAt(first)) {
                    at += step;
                }
                int fill = Math.abs(at - first);
                boolean plausible = fill > 0
                        && FILLERS.indexOf(whole.charAt(first)) >= 0
                        && (fill > 1 || whole.charAt(first) == '0' || at < 0 || at == whole.length());
                if (plausible && (whole.charAt(first) != '.' || fill > 1)) {
                    pads.add(new TextEdits.Pad(
                            value.length() + fill, String.valueOf(whole.charAt(first)), step < 0 ? null : side));
                }
            }
        }
        return pads;
    }

    /** A term suits the sample badly if it fails there, or gives values unlike those that it gives in the examples. */
    private double misfit(Term term, double[] weights) {
        long inAny = 0;
        long inAll = -1;
        int longest = 0;
        for (int example : examples) {
            longest = Math.max(longest, term.text(example).length());
            inAny |= Shapes.characterKinds(term.text(example));
            inAll &= Shapes.characterKinds(term.text(example));
        }
        double sum = 0;
        for (int row = task.exampleCount(); row < weights.length; row++) {
            String value = term.value(row);
            if (numeric && value != null && !value.isEmpty() && NumberOperation.parse(value) == null) {
                value = null;
            }
            long kinds = value == null ? 0 : Shapes.characterKinds(value);
            boolean odd = (kinds & ~inAny) != 0
                    || (inAll & ~kinds) != 0
                    || term.text(row).length() > 2 * longest + 4;
            sum += weights[row] * (value == null ? FAILURE : !odd ? 0 : value.isEmpty() ? EMPTINESS : ODDNESS);
        }
        return sum;
    }
}
