package dev.sluice.desktop.feature.failures.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.form.IncompleteFormException;
import dev.sluice.desktop.ui.form.TypedText;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import org.junit.jupiter.api.Test;

class RecordDraftTest {
    private static final String RECORD = """
            {"id":123456789012345678901234567890,"price":1.10,"a.b":"x\\u0000\\ny","tags":["p","q","r"],"none":{}}""";

    private final RecordDraft draft = new RecordDraft(Json.read(RECORD, ObjectNode.class));

    @Test
    void leavesWhatIsNotTouchedExactlyAsItArrived() throws IncompleteFormException {
        draft.addField(FieldKey.named("symbol"));

        assertThat(draft.keys())
                .map(FieldKey::toString)
                .containsExactly("id", "price", "a.b", "$.tags[0]", "$.tags[1]", "$.tags[2]", "none", "symbol");
        assertThat(Json.text(draft.record())).isEqualTo(RECORD);
    }

    @Test
    void keepsEveryDigitOfATypedNumber() throws IncompleteFormException {
        draft.set(FieldKey.named("price"), new TypedText(TypedText.Kind.NUMBER, "0.100000000000000000000010"));

        assertThat(Json.text(draft.record())).contains("\"price\":0.100000000000000000000010,");
    }

    @Test
    void removesTheVeryItemsOfAListThatWereShown() throws IncompleteFormException {
        draft.remove(FieldKey.parse("$.tags[0]"));
        draft.remove(FieldKey.parse("$.tags[1]"));
        draft.set(FieldKey.parse("$.tags[2]"), new TypedText(TypedText.Kind.BOOLEAN, "True"));

        assertThat(Json.text(draft.record().get("tags"))).isEqualTo("[true]");
    }

    @Test
    void namesTheFieldWhoseTextIsNotOfItsKind() {
        draft.set(FieldKey.named("price"), new TypedText(TypedText.Kind.NUMBER, "1,5"));

        assertThatThrownBy(draft::record).hasMessage("price must be a number, such as 12 or -0.5.");
    }
}
