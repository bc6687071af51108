package dev.sluice.runtime.source.files.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.source.spi.SourceContract;
import io.minio.Http;
import io.minio.PutObjectArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.util.List;
import java.util.UUID;

class BucketSourceTest extends SourceContract {
    /** The put is conditional, because a second version of an object is a new file. */
    @Override
    protected void send(UUID requestId, List<Price> records) {
        byte[] content = csv(records);
        try {
            project.runtime()
                    .minio()
                    .putObject(PutObjectArgs.builder()
                            .bucket(project.bucket())
                            .object(project.key(requestId.toString(), "csv"))
                            .headers(new Http.Headers("If-None-Match", "*"))
                            .data(content, content.length)
                            .build());
        } catch (ErrorResponseException e) {
            assertThat(e.errorResponse().code()).isEqualTo("PreconditionFailed");
        } catch (MinioException e) {
            throw new IllegalStateException(e);
        }
    }
}
