package dev.sluice.domain.model.expression;

import java.util.List;

/**
 * A function or a form of expression that editors offer.
 *
 * @param outline the text to insert. It starts with a dot if it follows a value
 * @param result what the example gives for {@link #EXAMPLE_RECORD}, as JSON
 */
public record ExpressionFunction(
        String heading, String name, String outline, String purpose, String example, String result) {

    public static final String EXAMPLE_RECORD =
            "{\"name\": \"Ann Lee\", \"price\": 12.5, \"code\": \" 42 \", \"tags\": [\"new\", \"sale\"]}";

    private static final String TEXT = "Text";
    private static final String NUMBERS = "Numbers";
    private static final String CHOICES = "Conditions";
    private static final String LISTS = "Lists";

    public static final List<ExpressionFunction> ALL = List.of(
            of(TEXT, " + ", "Join text", "record.name + '!'", "\"Ann Lee!\""),
            of(TEXT, ".upperAscii()", "A to Z in upper case", "record.name.upperAscii()", "\"ANN LEE\""),
            of(TEXT, ".lowerAscii()", "A to Z in lower case", "record.name.lowerAscii()", "\"ann lee\""),
            of(TEXT, ".trim()", "Without outer spaces", "record.code.trim()", "\"42\""),
            of(TEXT, ".replace('', '')", "Replace within text", "record.name.replace(' ', '_')", "\"Ann_Lee\""),
            of(TEXT, ".substring()", "Characters, counted from 0", "record.name.substring(0, 3)", "\"Ann\""),
            of(TEXT, ".indexOf('')", "Where text starts, or -1", "record.name.indexOf('Lee')", "4"),
            of(TEXT, ".split('')", "Split, and take a part", "record.name.split(' ')[1]", "\"Lee\""),
            of(TEXT, "size()", "Length of text or a list", "size(record.name)", "7"),
            of(TEXT, "string()", "A number as text", "'EUR ' + string(record.price)", "\"EUR 12.5\""),
            of(NUMBERS, "round()", "Round to decimal places", "round(record.price / 3, 2)", "4.17"),
            of(NUMBERS, "int()", "Drop the decimals", "int(record.price)", "12"),
            of(NUMBERS, "double()", "Text as a number", "double('1.25') + record.price", "13.75"),
            of(NUMBERS, ".format([])", "Write with decimal places", "'%.2f'.format([record.price])", "\"12.50\""),
            of(CHOICES, " ? '' : ''", "If, then, else", "record.price > 10 ? 'high' : 'low'", "\"high\""),
            of(CHOICES, " && ", "And", "record.price > 1 && record.price < 9", "false"),
            of(CHOICES, " || ", "Or", "record.price < 1 || record.price > 9", "true"),
            of(CHOICES, " in []", "Is one of", "record.name in ['Ann Lee', 'Bo']", "true"),
            of(CHOICES, "has()", "The field is there", "has(record.discount)", "false"),
            of(CHOICES, ".contains('')", "Contains", "record.name.contains('nn')", "true"),
            of(CHOICES, ".startsWith('')", "Starts with", "record.name.startsWith('Ann')", "true"),
            of(CHOICES, ".endsWith('')", "Ends with", "record.name.endsWith('Ann')", "false"),
            of(LISTS, ".join('')", "Join the items", "record.tags.join(', ')", "\"new, sale\""),
            of(LISTS, ".exists(x, )", "Any item passes", "record.tags.exists(x, x == 'sale')", "true"),
            of(LISTS, ".filter(x, )", "The items that pass", "record.tags.filter(x, x != 'new')", "[\"sale\"]"),
            of(LISTS, ".map(x, )", "Change each item", "record.tags.map(x, size(x))", "[3,4]"));

    /** Whether it is called by name, unlike a sign such as {@code +}. */
    public boolean isCall() {
        return outline.contains("(");
    }

    public boolean followsValue() {
        return outline.startsWith(".");
    }

    private static ExpressionFunction of(
            String heading, String outline, String purpose, String example, String result) {
        String name = outline.strip().replaceFirst("^\\.", "").split("[( ]", 2)[0];
        return new ExpressionFunction(heading, name, outline, purpose, example, result);
    }
}
