package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** The steps that hide a value from the target: mask and hash. */
final class MaskingSteps {
    static final StepKind MASK = new StepKind(
            "mask",
            "Mask a value",
            List.of(Parameter.KEY, new Parameter("keepLast", "Show the last", Input.NUMBER, false), MapValue.TO),
            MaskingSteps::masking);
    static final StepKind HASH = new StepKind(
            "hash",
            "Hash a value",
            List.of(Parameter.KEY, new Parameter(Salts.PARAMETER, "Salt", Input.TEXT, false), MapValue.TO),
            MaskingSteps::hashing);

    private MaskingSteps() {}

    private static Step masking(Spec spec) {
        int keep = spec.get("keepLast")
                .optional()
                .map(count -> count.wholeNumber(0, 100))
                .orElse(0);
        return MapValue.parse(spec, (_, value) -> {
                    String text = Values.text(value);
                    int length = text.codePointCount(0, text.length());
                    // A value no longer than the part to show would be shown whole.
                    int hidden = length <= keep ? length : length - keep;
                    return TextNode.valueOf("*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden)));
                })
                .masking();
    }

    private static Step hashing(Spec spec) {
        String salt = spec.get(Salts.PARAMETER).optionalText().orElse("");
        // A preview outside the runtime lacks the salt. Its result has a hash's length, but cannot be taken for one.
        String mark = Salts.isPlaceholder(salt) ? "stand-in:" : "";
        return MapValue.parse(
                        spec,
                        (_, value) -> TextNode.valueOf(mark
                                + DigestUtils.sha256Hex(salt + Values.text(value))
                                        .substring(mark.length())))
                .masking();
    }
}
