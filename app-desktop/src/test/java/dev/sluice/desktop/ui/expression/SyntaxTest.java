package dev.sluice.desktop.ui.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.model.record.FieldKey;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxTest {

    private static final Syntax EXPRESSION = new ExpressionSyntax();
    private static final Syntax TEMPLATE = new TemplateSyntax();
    private static final List<FieldKey> FIELDS = Stream.of("name", "unit price", "it's", "user", "$.user.city", "a|b")
            .map(FieldKey::parse)
            .toList();

    /** The caret is at ^. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            1 + NA^                ~ 1 + record.name^
            record.pr^ * 2         ~ record['unit price']^ * 2
            record.n^ope           ~ record.name^
            record['unit p^']      ~ record['unit price']^
            record['it^ + 'x'      ~ record['it\\'s']^ + 'x'
            record.user.^          ~ record.user.city^
            record.name.up^        ~ record.name.upperAscii()^
            record['it'].sp^       ~ record['it'].split('^')
            rou^                   ~ round(^)
            meta.li^               ~ meta.line^
            'na^                   ~
            1.^                    ~
            1 + ^                  ~
            // na^                 ~
            """)
    void completesAnExpression(String typed, String expected) {
        assertThat(completed(EXPRESSION, typed)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            Dear {{na^           ~ Dear {{name}}^
            {{pri^}}!            ~ {{unit price}}^!
            {{a^ {{name}}        ~ {{$['a|b']}}^ {{name}}
            {{name | change^}}   ~ {{name | change_case "upper"^}}
            {{name}} na^         ~
            """)
    void completesATemplate(String typed, String expected) {
        assertThat(completed(TEMPLATE, typed)).isEqualTo(expected);
    }

    @Test
    void everyStepThatATemplateOffersIsAcceptedAsItIsInserted() {
        assertThat(TEMPLATE.functions("{{name}}", 8, 8))
                .isNotEmpty()
                .allSatisfy(offer ->
                        assertThat(TEMPLATE.check(offer.applyTo("{{name}}"))).isEmpty());
    }

    @Test
    void anyTextGivesRangesThatLieWithinIt() {
        List<String> pieces = List.of(
                "record", ".", "['", "']", "'", "\"", "\\", "(", ")", "{{", "}}", "|", " ", "\n", "😀", "é", "1", "na",
                "+", "//", "round", "?");
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            for (Syntax syntax : List.of(EXPRESSION, TEMPLATE)) {
                Stream<Integer> edges =
                        syntax.colours(text).stream().flatMap(colour -> Stream.of(colour.start(), colour.end()));
                assertThat(Stream.concat(edges, Stream.of(text.length())).toList())
                        .as(text)
                        .isSorted();
                syntax.check(text)
                        .ifPresent(mark -> assertThat(List.of(0, mark.start(), mark.end(), text.length()))
                                .as(text)
                                .isSorted());
                for (Completion offer : syntax.complete(text, random.nextInt(text.length() + 1), FIELDS, true)) {
                    assertThat(List.of(0, offer.start(), offer.end(), text.length()))
                            .as(text)
                            .isSorted();
                }
            }
        }
    }

    private static String completed(Syntax syntax, String typed) {
        String text = typed.replace("^", "");
        return syntax.complete(text, typed.indexOf('^'), FIELDS, false).stream()
                .findFirst()
                .map(offer -> new StringBuilder(offer.applyTo(text))
                        .insert(offer.start() + offer.caret(), '^')
                        .toString())
                .orElse(null);
    }
}
