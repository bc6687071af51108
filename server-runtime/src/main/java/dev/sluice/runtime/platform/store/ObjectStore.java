package dev.sluice.runtime.platform.store;

import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.ServiceProbe;
import io.minio.BucketExistsArgs;
import io.minio.Http;
import io.minio.MakeBucketArgs;
import io.minio.MinioAsyncClient;
import io.minio.MinioClient;
import io.minio.SetBucketNotificationArgs;
import io.minio.SetBucketVersioningArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import io.minio.messages.NotificationConfiguration;
import io.minio.messages.VersioningConfiguration;
import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Dispatcher;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Sluice's connection to MinIO or another S3 store. Thread-safe. */
public final class ObjectStore implements AutoCloseable {
    private static final int PARALLEL_REQUESTS = 256;
    private static final int IDLE_CONNECTIONS = 64;

    private final StoreAccess access;
    private final OkHttpClient http;
    private final MinioClient client;
    private final MinioAsyncClient asyncClient;
    private final OkHttpClient probeClient;
    private final ServiceProbe probe;

    public ObjectStore(StoreAccess access) {
        this.access = access;
        // Every call of the client goes through the dispatcher, which by default lets only five reach one host.
        Dispatcher dispatcher = new Dispatcher(Executors.newCachedThreadPool(
                Thread.ofPlatform().name("object-store-", 0).daemon().factory()));
        dispatcher.setMaxRequests(PARALLEL_REQUESTS);
        dispatcher.setMaxRequestsPerHost(PARALLEL_REQUESTS);
        this.probe = new ServiceProbe("The object store", this::ping, dispatcher::cancelAll);
        OkHttpClient base = baseClient(access.endpoint());
        this.probeClient = base.newBuilder()
                .callTimeout(Duration.ofSeconds(5))
                .followRedirects(false)
                .build();
        this.http = base.newBuilder()
                .addInterceptor(this::failFastInOutage)
                .dispatcher(dispatcher)
                .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, 20, TimeUnit.SECONDS))
                .connectTimeout(Duration.ofSeconds(3))
                .readTimeout(Duration.ofSeconds(60))
                .writeTimeout(Duration.ofSeconds(60))
                .build();
        MinioClient.Builder builder = MinioClient.builder()
                .endpoint(access.endpoint())
                .credentials(access.accessKey(), access.secretKey())
                .httpClient(http);
        this.client = (access.region() == null ? builder : builder.region(access.region())).build();
        MinioAsyncClient.Builder async = MinioAsyncClient.builder()
                .endpoint(access.endpoint())
                .credentials(access.accessKey(), access.secretKey())
                .httpClient(http);
        this.asyncClient = (access.region() == null ? async : async.region(access.region())).build();
    }

    /**
     * A client whose calls can be interrupted, and which exposes the single requests of listings and multipart uploads.
     */
    public MinioAsyncClient asyncClient() {
        return asyncClient;
    }

    public MinioClient client() {
        return client;
    }

    /** While the probe reports an outage, new requests fail at once, and running ones are cancelled. */
    public ServiceProbe probe() {
        return probe;
    }

    public String rawBucket() {
        return access.rawBucket();
    }

    public String failureBucket() {
        return access.failureBucket();
    }

    public String dataBucket() {
        return access.dataBucket();
    }

    /** Creates the buckets that are missing. */
    public void createBuckets() {
        for (String bucket : List.of(rawBucket(), failureBucket(), dataBucket())) {
            try {
                if (!exists(bucket)) {
                    create(bucket);
                }
            } catch (MinioException | IllegalStateException e) {
                throw unusable(bucket, e);
            }
        }
    }

    /**
     * Versions the raw bucket, so that an overwrite cannot swap a file under a run, and has new objects announced to
     * the notification target {@code arn}. Only for a store that Sluice manages: it replaces the bucket's rules.
     */
    public void watchRawBucket(String arn) {
        var rule = new NotificationConfiguration.QueueConfiguration(arn, "sluice", List.of("s3:ObjectCreated:*"), null);
        try {
            client.setBucketVersioning(SetBucketVersioningArgs.builder()
                    .bucket(rawBucket())
                    .config(new VersioningConfiguration(VersioningConfiguration.Status.ENABLED, null, null, null))
                    .build());
            client.setBucketNotification(SetBucketNotificationArgs.builder()
                    .bucket(rawBucket())
                    .config(new NotificationConfiguration(null, List.of(rule), null, null))
                    .build());
        } catch (MinioException | IllegalStateException e) {
            throw unusable(rawBucket(), e);
        }
    }

    @Override
    public void close() {
        http.dispatcher().cancelAll();
        http.dispatcher().executorService().shutdown();
        http.connectionPool().evictAll();
        probeClient.connectionPool().evictAll();
    }

    /** Skips the TLS setup for a plain HTTP store, as reading the system's certificates is slow. */
    private static OkHttpClient baseClient(String endpoint) {
        return endpoint.startsWith("http:")
                ? new OkHttpClient.Builder()
                        .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                        .addInterceptor(new Http.StatusRetryInterceptor())
                        .build()
                : Http.newDefaultClient();
    }

    private Response failFastInOutage(Interceptor.Chain chain) throws IOException {
        try {
            if (!probe.isUnresponsive()) {
                Response response = chain.proceed(chain.request());
                probe.recordResponse();
                return response;
            }
        } catch (IOException e) {
            if (!probe.isUnresponsive()) {
                throw e;
            }
        }
        throw new SocketException("The object store does not answer.");
    }

    /** MinIO answers this path cheaply. Any other store refuses it, which also shows that it responds. */
    private boolean ping() {
        HttpUrl url = HttpUrl.get(access.endpoint())
                .newBuilder()
                .encodedPath("/minio/health/live")
                .build();
        try (var _ = probeClient
                .newCall(new Request.Builder().url(url).head().build())
                .execute()) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private boolean exists(String bucket) throws MinioException {
        return client.bucketExists(BucketExistsArgs.builder().bucket(bucket).build());
    }

    private void create(String bucket) throws MinioException {
        try {
            client.makeBucket(MakeBucketArgs.builder().bucket(bucket).build());
        } catch (ErrorResponseException e) {
            // Another process that starts at the same time may have been quicker.
            if (!exists(bucket)) {
                throw e;
            }
        }
    }

    private SetupException unusable(String bucket, Exception e) {
        String store = "The object store at " + access.endpoint();
        return new SetupException(
                e instanceof ErrorResponseException refusal
                        ? store + " refused to set up the bucket " + bucket + " ("
                                + refusal.errorResponse().code()
                                + "). Check objectStore.accessKey and secretKey, and what they may do."
                        : store + " does not answer. Check that it is running, and objectStore.endpoint.",
                e);
    }
}
