package dev.sluice.runtime.failure.log;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.platform.secret.Vault;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Encrypts the sensitive values of logs, and opens them again. It also knows what is sensitive now, which may be more than
 * when a log was written. Thread-safe.
 *
 * @param fields what the versions of a pipeline hold sensitive
 */
public record SensitiveLogs(Vault vault, Function<PipelineFailureScope, SensitiveHistory> fields) {
    public SensitiveHistory of(PipelineFailureScope scope) {
        return fields.apply(scope);
    }

    /** The log as it is stored. One that has nothing to hide stays as it is. */
    public FailureLog encrypt(FailureLog log, SensitiveFields sensitive) {
        FailureLog hidden = log.hiding(sensitive);
        return hidden.equals(log) ? log : hidden.withEncrypted(vault.encrypt(Json.text(log)));
    }

    /** A stored log as people are shown it. */
    public StoredLog hide(StoredLog stored) {
        return stored instanceof StoredLog.Found found
                ? stored.hiding(of(PipelineFailureScope.of(found.log())))
                : stored;
    }

    /** The fields that must stay hidden when the record of this stored log runs again. */
    public List<FieldKey> hiddenIn(StoredLog.Found stored) {
        SensitiveFields since = of(PipelineFailureScope.of(stored.log()))
                .since(stored.located().ref().pipelineVersion());
        return Stream.concat(
                        since.keys().stream(), HiddenValues.keysIn(stored.log().originalInput()).stream())
                .toList();
    }

    /** The stored log with its sensitive values, or why they cannot be had. */
    public StoredLog decrypt(StoredLog stored) {
        if (!(stored instanceof StoredLog.Found found) || found.log().encrypted() == null) {
            return stored;
        }
        LogRef ref = found.located().ref();
        try {
            String json = vault.decrypt(Objects.requireNonNull(found.log().encrypted()));
            return LogParser.read(ref.key(), json.getBytes(StandardCharsets.UTF_8), ref.at());
        } catch (IllegalArgumentException e) {
            return new StoredLog.Unusable(ref.key(), "was changed, or encrypted under another master key");
        }
    }
}
