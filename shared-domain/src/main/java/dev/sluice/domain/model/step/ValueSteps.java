package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.ChangeZone;
import dev.sluice.domain.model.value.ConvertNotation;
import dev.sluice.domain.model.value.FormatNumber;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.PartKind;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.Rounding;
import dev.sluice.domain.model.value.TakeName;
import dev.sluice.domain.model.value.TakeNumber;
import dev.sluice.domain.model.value.TakeQuantity;
import dev.sluice.domain.model.value.TextEdits;
import dev.sluice.domain.model.value.TextParts;
import dev.sluice.domain.model.value.TimeAmount;
import dev.sluice.domain.model.value.TimeBetween;
import dev.sluice.domain.model.value.TimePattern;
import dev.sluice.domain.model.value.TimeReader;
import dev.sluice.domain.model.value.Unit;
import dev.sluice.domain.model.value.ValueOperation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that run one {@link ValueOperation} on a field. */
final class ValueSteps {
    private static final int MAX_POSITION = 100_000;
    private static final Parameter DIRECTION = Parameter.choice("direction", "Direction", Rounding.class, false);

    private static final Parameter WRITTEN_AS = new Parameter("from", "Written as", Input.TEXT, false);

    static final List<StepKind> KINDS = List.of(
            kind(
                    "replace_text",
                    "Replace within text",
                    spec -> new TextEdits.Replace(
                            spec.get("find").text(),
                            textOrEmpty(spec.get("with")),
                            text(spec, "through"),
                            choice(spec, "match", TextEdits.Match.class)),
                    new Parameter("find", "Find", Input.TEXT, true),
                    new Parameter("with", "Replace with", Input.TEXT, false),
                    new Parameter("through", "Also all through the next", Input.TEXT, false),
                    Parameter.choice("match", "Match", TextEdits.Match.class, false)),
            kind(
                    "change_case",
                    "Change case",
                    spec -> new TextEdits.ChangeCase(spec.get("case")
                            .choice("case", TextEdits.LetterCase.class)
                            .orElse(TextEdits.LetterCase.UPPER)),
                    Parameter.choice("case", "Case", TextEdits.LetterCase.class, true)),
            kind("tidy_spaces", "Tidy spacing", _ -> new TextEdits.TidySpaces()),
            kind("remove_accents", "Remove accents", _ -> new TextEdits.RemoveAccents()),
            kind(
                    "pad",
                    "Pad to a width",
                    ValueSteps::pad,
                    new Parameter("width", "Width", Input.NUMBER, true),
                    new Parameter("with", "Fill with", Input.TEXT, true),
                    Parameter.choice("side", "Side", TextEdits.End.class, false)),
            kind(
                    "group_characters",
                    "Group characters",
                    spec -> new TextEdits.GroupCharacters(
                            spec.get("size").wholeNumber(1, 1000),
                            text(spec, "separator"),
                            choice(spec, "side", TextEdits.End.class)),
                    new Parameter("size", "In groups of", Input.NUMBER, true),
                    new Parameter("separator", "Between them", Input.TEXT, false),
                    Parameter.choice("side", "Count from", TextEdits.End.class, false)),
            kind(
                    "count_parts",
                    "Count words or characters",
                    ValueSteps::count,
                    Parameter.choice("kind", "Count", TextParts.Counted.class, false),
                    new Parameter("separator", "Or the parts between", Input.TEXT, false)),
            kind(
                    "take_part",
                    "Take words or digits",
                    ValueSteps::takePart,
                    Parameter.choice("kind", "Look for", PartKind.class, true),
                    new Parameter("part", "Which one", Input.NUMBER, false),
                    Parameter.choice("side", "Or the text beside it", TextParts.Side.class, false),
                    new Parameter("separator", "Join all with", Input.TEXT, false)),
            kind(
                    "take_between",
                    "Take the text between",
                    spec -> new TextParts.Between(text(spec, "after"), text(spec, "before")),
                    new Parameter("after", "After", Input.TEXT, false),
                    new Parameter("before", "Before", Input.TEXT, false)),
            kind(
                    "take_characters",
                    "Take characters",
                    spec -> new TextParts.Characters(position(spec.get("from")), position(spec.get("through"))),
                    new Parameter("from", "From character", Input.NUMBER, true),
                    new Parameter("through", "Through character", Input.NUMBER, true)),
            kind(
                    "take_name",
                    "Take part of a name",
                    spec -> new TakeName(
                            spec.get("part").choice("part", TakeName.Part.class).orElse(TakeName.Part.FIRST)),
                    Parameter.choice("part", "Part", TakeName.Part.class, true)),
            kind(
                    "take_number",
                    "Take the number",
                    spec -> new TakeNumber(spec.get("decimalMark")
                            .choice("decimal mark", List.of(".", ","))
                            .orElse(".")),
                    new Parameter("decimalMark", "Decimal mark", Input.CHOICE, true, List.of(".", ","))),
            kind(
                    "take_quantity",
                    "Read a number with its unit",
                    spec -> new TakeQuantity(unit(spec.get("unit"))),
                    new Parameter("unit", "Give it in", Input.CHOICE, true, Unit.names())),
            kind(
                    "round",
                    "Round a number",
                    ValueSteps::round,
                    new Parameter("multiple", "To a multiple of", Input.NUMBER, false),
                    DIRECTION,
                    new Parameter("digits", "Or to significant digits", Input.NUMBER, false)),
            kind(
                    "scale",
                    "Multiply or add",
                    spec -> new Arithmetic.Scale(
                            number(spec.get("times")), positive(spec.get("dividedBy")), number(spec.get("plus"))),
                    new Parameter("times", "Multiply by", Input.NUMBER, false),
                    new Parameter("dividedBy", "Divide by", Input.NUMBER, false),
                    new Parameter("plus", "Then add", Input.NUMBER, false)),
            kind(
                    "remainder",
                    "Take the remainder",
                    ValueSteps::remainder,
                    new Parameter("dividedBy", "Divide by", Input.NUMBER, true)),
            kind(
                    "convert_unit",
                    "Convert a unit",
                    ValueSteps::convertUnit,
                    new Parameter("from", "From", Input.CHOICE, true, Unit.names()),
                    new Parameter("into", "To", Input.CHOICE, true, Unit.names())),
            kind(
                    "convert_notation",
                    "Convert a notation",
                    spec -> new ConvertNotation(notation(spec.get("from")), notation(spec.get("into"))),
                    Parameter.choice("from", "From", ConvertNotation.Notation.class, true),
                    Parameter.choice("into", "To", ConvertNotation.Notation.class, true)),
            kind(
                    "format_number",
                    "Format a number",
                    ValueSteps::formatNumber,
                    new Parameter("format", "Write as", Input.TEXT, true)),
            kind(
                    "rewrite_time",
                    "Rewrite a date or time",
                    ValueSteps::rewriteTime,
                    new Parameter("format", "Write as", Input.TEXT, true),
                    WRITTEN_AS,
                    new Parameter("round", "Round to", Input.TEXT, false),
                    DIRECTION,
                    new Parameter("add", "Add", Input.TEXT, false)),
            kind(
                    "change_zone",
                    "Change the time zone",
                    spec -> new ChangeZone(TimeSteps.zone(spec.get("zone")), timeReader(spec)),
                    new Parameter("zone", "Time zone", Input.TEXT, false),
                    WRITTEN_AS),
            kind(
                    "time_between",
                    "Count the time between",
                    spec -> new TimeBetween(
                            spec.get("unit")
                                    .choice("unit", TimeBetween.TimeUnit.class)
                                    .orElse(TimeBetween.TimeUnit.DAYS),
                            timeReader(spec)),
                    Parameter.choice("unit", "In whole", TimeBetween.TimeUnit.class, true),
                    WRITTEN_AS));

    private ValueSteps() {}

    static Step step(Spec spec, ValueOperation operation) {
        return MapValue.parse(spec, (field, value) -> {
            String result = value.isContainerNode() ? null : operation.apply(Values.plainText(value));
            if (result == null) {
                throw new ProblemException(Problem.ofValue(
                        Problem.Type.INVALID_VALUE,
                        field,
                        value,
                        value.isContainerNode() ? "is not a single value" : operation.complaint(),
                        "Correct the value, or give the step a condition that leaves such records out."));
            }
            if (operation.givesNumber()) {
                return result.isEmpty() ? NullNode.getInstance() : DecimalNode.valueOf(new BigDecimal(result));
            }
            return TextNode.valueOf(result);
        });
    }

    static int position(Spec spec) {
        int position = spec.wholeNumber(-MAX_POSITION, MAX_POSITION);
        if (position == 0) {
            spec.refuse("Count from 1, or back from -1, which is the last.");
        }
        return position;
    }

    static @Nullable String text(Spec spec, String name) {
        return spec.get(name).optionalText().orElse(null);
    }

    private static StepKind kind(String name, String label, Function<Spec, ValueOperation> reader, Parameter... own) {
        List<Parameter> parameters = new ArrayList<>(List.of(own));
        parameters.addFirst(Parameter.KEY);
        parameters.add(MapValue.TO);
        return new StepKind(name, label, List.copyOf(parameters), spec -> step(spec, reader.apply(spec)));
    }

    private static ValueOperation pad(Spec spec) {
        String with = spec.get("with").text();
        if (with.codePointCount(0, with.length()) != 1) {
            spec.get("with").refuse("Pad with one character, such as \"0\".");
        }
        return new TextEdits.Pad(
                spec.get("width").wholeNumber(1, 1000), with, choice(spec, "side", TextEdits.End.class));
    }

    private static ValueOperation takePart(Spec spec) {
        boolean one = spec.get("part").isPresent();
        Spec unused = spec.get(one ? "separator" : "side");
        if (unused.isPresent()) {
            unused.refuse(
                    one
                            ? "A separator joins all the parts. Leave out it or the part."
                            : "Say beside which part the text is.");
        }
        return new TextParts.Take(
                spec.get("kind").choice("kind", PartKind.class).orElse(PartKind.WORD),
                one ? position(spec.get("part")) : null,
                choice(spec, "side", TextParts.Side.class),
                textOrEmpty(spec.get("separator")));
    }

    private static ValueOperation round(Spec spec) {
        Spec digits = spec.get("digits");
        if (digits.isPresent() && spec.get("multiple").isPresent()) {
            digits.refuse("Round to a multiple or to significant digits, and not to both.");
        }
        return new Arithmetic.Round(
                positive(spec.get("multiple")),
                choice(spec, "direction", Rounding.class),
                digits.isPresent() ? digits.wholeNumber(1, NumberOperation.MAX_DIGITS) : null);
    }

    private static ValueOperation count(Spec spec) {
        if (spec.get("kind").isPresent() && spec.get("separator").isPresent()) {
            spec.get("separator").refuse("Count a kind, or the parts between separators, and not both.");
        }
        return new TextParts.Count(choice(spec, "kind", TextParts.Counted.class), text(spec, "separator"));
    }

    private static ValueOperation remainder(Spec spec) {
        BigDecimal divisor = positive(spec.get("dividedBy"));
        if (!spec.get("dividedBy").isPresent()) {
            spec.get("dividedBy").refuse("Give the number to divide by.");
        }
        return new Arithmetic.Remainder(divisor == null ? BigDecimal.ONE : divisor);
    }

    private static Unit unit(Spec spec) {
        return spec.choice("unit", Unit.names()).flatMap(Unit::named).orElse(Unit.ALL.getFirst());
    }

    private static @Nullable TimeReader timeReader(Spec spec) {
        return spec.get("from").isPresent() ? timePattern(spec.get("from"), TimeReader::new) : null;
    }

    private static ValueOperation convertUnit(Spec spec) {
        Unit from = unit(spec.get("from"));
        List<String> alike = Unit.ALL.stream()
                .filter(unit -> unit.quantity().equals(from.quantity()))
                .map(Unit::name)
                .toList();
        return new Arithmetic.ConvertUnit(
                from,
                spec.get("into")
                        .choice("unit of " + from.quantity(), alike)
                        .flatMap(Unit::named)
                        .orElse(from));
    }

    private static ConvertNotation.Notation notation(Spec spec) {
        return spec.choice("notation", ConvertNotation.Notation.class).orElse(ConvertNotation.Notation.DECIMAL);
    }

    private static ValueOperation formatNumber(Spec spec) {
        Optional<FormatNumber.Layout> layout =
                FormatNumber.Layout.parse(spec.get("format").text());
        if (layout.isEmpty()) {
            spec.get("format").refuse("Write the format as 0.00, #,##0.0#, #.##0,00, 000 or 0.0E+00 is written.");
        }
        return new FormatNumber(layout.or(() -> FormatNumber.Layout.parse("0")).orElseThrow());
    }

    private static ValueOperation rewriteTime(Spec spec) {
        TimeAmount round = amount(spec.get("round"));
        if (round != null && !round.isPeriod()) {
            spec.get("round").refuse("Round to one length of time, such as 15 minutes or 1 month.");
        }
        return new RewriteTime(
                timePattern(spec.get("format"), TimePattern::new),
                timeReader(spec),
                round,
                choice(spec, "direction", Rounding.class),
                amount(spec.get("add")));
    }

    private static <T> T timePattern(Spec spec, Function<String, T> reader) {
        TimeSteps.refuseMistakenLetters(spec);
        try {
            return reader.apply(spec.text());
        } catch (IllegalArgumentException e) {
            spec.refuse("Write a pattern such as dd MMM yyyy HH:mm. " + e.getMessage() + ".");
            return reader.apply("yyyy");
        }
    }

    private static @Nullable TimeAmount amount(Spec spec) {
        Optional<TimeAmount> amount = spec.optionalText().flatMap(TimeAmount::parse);
        if (spec.isPresent() && amount.isEmpty()) {
            spec.refuse("Write a length of time such as 15 minutes, -3 hours or 1 month.");
        }
        return amount.orElse(null);
    }

    private static @Nullable BigDecimal number(Spec spec) {
        BigDecimal number =
                spec.node().isNumber() ? NumberOperation.parse(spec.node().asText()) : null;
        if (spec.isPresent() && number == null) {
            spec.refuse("Write a number of up to " + NumberOperation.MAX_DIGITS + " digits.");
        }
        return number;
    }

    private static @Nullable BigDecimal positive(Spec spec) {
        BigDecimal number = number(spec);
        if (number != null && number.signum() <= 0) {
            spec.refuse("Write a number above 0.");
        }
        return number;
    }

    private static @Nullable String textOrEmpty(Spec spec) {
        return "".equals(spec.node().textValue()) ? null : spec.optionalText().orElse(null);
    }

    private static <E extends LowerCaseCode> @Nullable E choice(Spec spec, String name, Class<E> type) {
        return spec.get(name)
                .optional()
                .flatMap(given -> given.choice(name, type))
                .orElse(null);
    }
}
