package dev.sluice.runtime.migration;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.service.MinioService;
import dev.sluice.runtime.platform.store.StoreAccess;
import io.minio.Signer;
import io.minio.Time;
import io.minio.errors.MinioException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.apache.commons.codec.digest.DigestUtils;

/** MinIO's import of users, keys and policies, for which its Java client has no call. */
final class MinioIam {
    private MinioIam() {}

    /** Adds the entries of one file of an IAM export, such as {@code users.json}. Idempotent. */
    static void load(StoreAccess access, String file, Map<String, ?> entries) {
        var http = new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
        try {
            var bytes = new ByteArrayOutputStream();
            try (var zip = new ZipOutputStream(bytes)) {
                zip.putNextEntry(new ZipEntry("iam-assets/" + file));
                zip.write(Json.bytes(entries));
            }
            String digest = DigestUtils.sha256Hex(bytes.toByteArray());
            Request request = new Request.Builder()
                    .url(access.endpoint() + "/minio/admin/v3/import-iam")
                    .header("Host", URI.create(access.endpoint()).getAuthority())
                    .header("x-amz-content-sha256", digest)
                    .header("x-amz-date", Time.AMZ_DATE_FORMAT.format(Instant.now()))
                    .put(RequestBody.create(bytes.toByteArray()))
                    .build();
            Request signed =
                    Signer.signV4S3(request, MinioService.REGION, access.accessKey(), access.secretKey(), digest);
            try (Response response = http.newCall(signed).execute()) {
                if (!response.isSuccessful()) {
                    throw new IOException("MinIO answered " + response.code());
                }
            }
        } catch (IOException | MinioException e) {
            throw new IllegalStateException("MinIO did not import " + file + ".", e);
        } finally {
            http.connectionPool().evictAll();
        }
    }
}
