package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.model.schema.DecimalMark;
import java.util.ArrayList;
import java.util.List;

/** Reads numbers that are written in another format than their column's. */
final class NumberFormats {
    /** Numbers that only one mark can read, with {@code M} for that mark and {@code T} for the other. */
    private static final List<String> CLEAR_SHAPES = List.of(
            "\\d*M(?:\\d\\d?|\\d{4,})",
            "(?:0|\\d{4,})M\\d{3}",
            "[1-9]\\d{0,2}(?:[T' \u00A0\u202F’]\\d{3})+M\\d+",
            "[1-9]\\d{0,2}(?:T\\d{3}){2,}",
            "[1-9]\\d?(?:T\\d\\d)+T\\d{3}(?:M\\d+)?");

    private static final String SPACED = "[1-9]\\d{0,2}(?:[' \u00A0\u202F’]\\d{3})+";
    private static final String PLAIN = "\\d+(?:\\.\\d+)?";

    private NumberFormats() {}

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        if (!evidence.type().isNumber()) {
            return List.of();
        }
        // No shape has a letter, and this test is much quicker than theirs.
        List<String> texts = WrongValue.texts(open).stream()
                .filter(text -> text.chars().noneMatch(Character::isLetter))
                .toList();
        List<Candidate> candidates = new ArrayList<>();
        if (open.stream().anyMatch(value -> value.identity.stage().compareTo(Stage.SCHEMA) > 0)) {
            candidates.add(Candidate.safe(
                    "Read the text as a number", casts(evidence, texts, List.of(PLAIN), DecimalMark.POINT)));
        }
        for (DecimalMark mark : DecimalMark.values()) {
            List<String> shapes = new ArrayList<>(
                    CLEAR_SHAPES.stream().map(shape -> written(shape, mark)).toList());
            if (mark == DecimalMark.POINT) {
                shapes.add(SPACED);
            }
            candidates.add(Candidate.safe(
                    "Read numbers that are written as " + mark.code(), casts(evidence, texts, shapes, mark)));
        }
        DecimalMarks marks = evidence.marks();
        for (DecimalMark mark : marks.shown() ? List.of(marks.usual()) : List.of(DecimalMark.values())) {
            boolean point = mark == DecimalMark.POINT;
            Candidate reading = Candidate.safe(
                    point ? "Read the comma as standing between thousands" : "Read the comma as a decimal mark",
                    casts(evidence, texts, List.of("[1-9]\\d{0,2},\\d{3}"), mark));
            candidates.add(
                    marks.shown()
                            ? reading
                            : reading.guessing(marks.doubt(List.of("1,234"))).oneOf("comma"));
        }
        String negative = StepJson.whole("(?:\\(\\d[\\d.,]*\\)|\\d[\\d.,]*-)");
        candidates.add(Candidate.safe(
                        "Read a number in brackets, or with a minus after it, as negative",
                        List.of(StepJson.stepFor(
                                negative,
                                "cast",
                                evidence.key(),
                                "type",
                                "decimal",
                                "format",
                                marks.usual().code())))
                .guessing("Accounts write negative numbers so, but others do not."));
        return candidates;
    }

    /** One step for those of the shapes that occur, or none. */
    private static List<ObjectNode> casts(
            FieldEvidence evidence, List<String> texts, List<String> shapes, DecimalMark mark) {
        List<String> found = shapes.stream()
                .filter(shape -> texts.stream().anyMatch(Pattern.compile(signed(shape))::matches))
                .toList();
        return found.isEmpty()
                ? List.of()
                : List.of(StepJson.stepFor(
                        signed(StepJson.anyOf(found)),
                        "cast",
                        evidence.key(),
                        "type",
                        "decimal",
                        "format",
                        mark.code()));
    }

    private static String signed(String shape) {
        return StepJson.whole("[-+]?" + shape);
    }

    private static String written(String shape, DecimalMark mark) {
        boolean point = mark == DecimalMark.POINT;
        return shape.replace("M", point ? "\\." : ",").replace("T", point ? "," : "\\.");
    }
}
