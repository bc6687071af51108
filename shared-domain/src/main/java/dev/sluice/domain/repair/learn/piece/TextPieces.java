package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.TextEdits;
import dev.sluice.domain.model.value.TextParts.Characters;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Offers the terms themselves as pieces, and their characters at fixed positions. */
public final class TextPieces {
    private static final int TERMS_CUT_ANYWHERE = 25;
    private static final int TERMS_CUT_AT_ENDS = 400;
    private static final int MAX_POSITION = 40;

    /** Where a cut falls between words, the words explain it better than the position does. */
    private static final double BETWEEN_TOKENS = 0.7;

    /** Two groups of characters and the start of a third, with one separator between them. */
    private static final Pattern GROUPS =
            Pattern.compile("(?<![\\p{L}\\d])([\\p{L}\\d]++)([^\\p{L}\\d])([\\p{L}\\d]++)\\2([\\p{L}\\d]++)");

    private TextPieces() {}

    public static void offer(List<Term> terms, Pieces pieces) {
        terms.forEach(pieces::offer);
        List<Term> usable = terms.stream()
                .filter(term -> pieces.examples().stream().allMatch(example -> term.value(example) != null))
                .limit(TERMS_CUT_AT_ENDS)
                .toList();
        offerGroups(usable, pieces);
        for (int rank = 0; rank < usable.size() && !pieces.budget().isUsedUp(); rank++) {
            Term term = usable.get(rank);
            cuts(term, pieces, rank < TERMS_CUT_ANYWHERE)
                    .forEach(cut -> pieces.offer(
                            term.then(cut, cost(cut) + (cutsToken(term, cut, pieces) ? 0 : BETWEEN_TOKENS))));
        }
    }

    /** Offers the characters in groups of the size that a wanted value has. */
    private static void offerGroups(List<Term> terms, Pieces pieces) {
        for (String wanted : pieces.wanted()) {
            Matcher groups = GROUPS.matcher(wanted);
            if (groups.find()) {
                int size = groups.group(3).length();
                String separator = groups.group(2).equals(" ") ? null : groups.group(2);
                for (Term term : terms.subList(0, Math.min(TERMS_CUT_ANYWHERE, terms.size()))) {
                    pieces.offer(term.then(new TextEdits.GroupCharacters(size, separator, null), 2.4));
                    pieces.offer(term.then(new TextEdits.GroupCharacters(size, separator, TextEdits.End.RIGHT), 2.6));
                }
                return;
            }
        }
    }

    /** The cuts that give a part of the wanted value in the example in which the term is longest. */
    private static Set<Characters> cuts(Term term, Pieces pieces, boolean anywhere) {
        int position = IntStream.range(0, pieces.examples().size())
                .boxed()
                .max(Comparator.comparingInt(
                        i -> term.text(pieces.examples().get(i)).length()))
                .orElseThrow();
        int[] value = Shapes.lower(term.text(pieces.examples().get(position)))
                .codePoints()
                .toArray();
        String wanted = pieces.wantedInLowerCase().get(position);
        int length = value.length;
        Set<Characters> cuts = new LinkedHashSet<>();
        for (int start = 0; start < length; start++) {
            boolean nearLeft = start < (anywhere ? MAX_POSITION : 2);
            if (!nearLeft && length - start > (anywhere ? MAX_POSITION : 4)) {
                continue;
            }
            for (int end = start + 1; end <= length && wanted.contains(new String(value, start, end - start)); end++) {
                pieces.budget().spend(1);
                // A single character from the middle of a long text fits by chance more often than by design.
                boolean atAnEnd = start == 0 || end == length;
                if ((!anywhere && !atAnEnd) || (end - start == 1 && !atAnEnd && length > 12) || end - start == length) {
                    continue;
                }
                if (nearLeft && end <= MAX_POSITION) {
                    cuts.add(new Characters(start + 1, end));
                }
                if (nearLeft && length - end < MAX_POSITION / 4) {
                    cuts.add(new Characters(start + 1, end - length - 1));
                }
                if (length - start <= MAX_POSITION / 2) {
                    cuts.add(new Characters(start - length, end - length - 1));
                }
            }
        }
        return cuts;
    }

    private static boolean cutsToken(Term term, Characters cut, Pieces pieces) {
        return pieces.examples().stream()
                .map(term::text)
                .anyMatch(
                        text -> Shapes.isInsideToken(text, cut.from() < 0 ? text.length() + cut.from() : cut.from() - 1)
                                || Shapes.isInsideToken(
                                        text, cut.through() < 0 ? text.length() + cut.through() + 1 : cut.through()));
    }

    private static double cost(Characters cut) {
        if (cut.from() == 1 && cut.through() == 1) {
            return 0.7;
        }
        double position = 0.02 * Math.min(Math.abs(cut.from()), Math.abs(cut.through()));
        boolean fixedWidth = (cut.from() > 0) == (cut.through() > 0);
        boolean atAnEnd = cut.from() == 1 || cut.through() == -1;
        return (atAnEnd ? 1.5 : 1.9) + position + (fixedWidth ? 0 : 0.1) + (cut.from() < 0 ? 0.05 : 0);
    }
}
