package dev.sluice.runtime.target.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.platform.store.StoreAccess;
import io.minio.Checksum;
import io.minio.Signer;
import io.minio.Time;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** A user of the tests' MinIO who has {@code s3:PutObject} on the data bucket, and nothing else. */
record WriteOnlyKey(String accessKey, String secretKey) {
    /** Uses the request behind {@code mc admin cluster iam import}. */
    static WriteOnlyKey create(StoreAccess store) throws Exception {
        var key = new WriteOnlyKey(
                "writer" + UUID.randomUUID().toString().substring(0, 8),
                UUID.randomUUID().toString());
        byte[] users = zip(Map.of(
                "policies.json",
                """
                {"put": {"Version": "2012-10-17", "Statement": [
                  {"Effect": "Allow", "Action": ["s3:PutObject"], "Resource": ["arn:aws:s3:::%s/*"]}]}}""".formatted(store.dataBucket()),
                "users.json",
                "{\"%s\": {\"secretKey\": \"%s\", \"status\": \"enabled\"}}".formatted(key.accessKey, key.secretKey),
                "user_mappings.json",
                "{\"%s\": {\"version\": 1, \"policy\": \"put\"}}".formatted(key.accessKey)));
        String digest = Checksum.hexString(Checksum.SHA256.sum(users));
        Request request = new Request.Builder()
                .url(URI.create(store.endpoint())
                        .resolve("/minio/admin/v3/import-iam")
                        .toString())
                .header("Host", URI.create(store.endpoint()).getAuthority())
                .header("x-amz-content-sha256", digest)
                .header("x-amz-date", ZonedDateTime.now(Time.UTC).format(Time.AMZ_DATE_FORMAT))
                .put(RequestBody.create(users))
                .build();
        try (Response response = new OkHttpClient()
                .newCall(Signer.signV4S3(request, "us-east-1", store.accessKey(), store.secretKey(), digest))
                .execute()) {
            assertThat(response.code()).as(response.body().string()).isEqualTo(200);
        }
        return key;
    }

    private static byte[] zip(Map<String, String> files) throws Exception {
        var content = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(content)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry("iam-assets/" + file.getKey()));
                zip.write(file.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return content.toByteArray();
    }
}
