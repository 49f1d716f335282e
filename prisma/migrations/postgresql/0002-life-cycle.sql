-- AlterTable
ALTER TABLE "Crawl" ADD COLUMN     "pausedAt" TIMESTAMP(3),
ADD COLUMN     "pausedMs" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Page" ADD COLUMN     "absentSince" TIMESTAMP(3),
ADD COLUMN     "address" TEXT,
ADD COLUMN     "listedOn" TEXT,
ADD COLUMN     "presence" TEXT NOT NULL DEFAULT 'present',
ADD COLUMN     "stableUrl" TEXT,
ADD COLUMN     "unlistedAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "VolatileParameter" (
    "host" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "VolatileParameter_pkey" PRIMARY KEY ("host","name")
);

-- CreateIndex
CREATE INDEX "Page_linked_idx" ON "Page"("parentUrl") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Page_stable_idx" ON "Page"("stableUrl") WHERE ("stableUrl" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Page_absent_idx" ON "Page"("seedId") WHERE ("presence" <> 'present' AND "presence" <> 'gone');

-- CreateIndex
CREATE INDEX "Page_undated_idx" ON "Page"("unlistedAt") WHERE ("unlistedAt" IS NOT NULL AND "closesAt" IS NULL AND "postings" <> 0);

-- Pages that showed no job when last fetched.
UPDATE "Page" SET "presence" = 'gone', "absentSince" = "fetchedAt"
WHERE "postings" = 0 AND "outcome" IN ('gone', 'redirected');

-- Postings that have dropped off their list.
UPDATE "Page" SET "unlistedAt" = "fetchedAt"
WHERE "postings" > 0 AND "listUrl" IS NULL AND "cue" IN ('job', 'kin') AND "family" <> 'platform'
AND EXISTS (SELECT 1 FROM "Page" AS "parent" WHERE "parent"."url" = "Page"."parentUrl" AND "parent"."kind" <> 'posting');

-- Jobs and lists that were never to be fetched again fall due.
UPDATE "Page" SET "dueAt" = "fetchedAt"
WHERE "dueAt" IS NULL AND "outcome" IS NOT NULL AND "family" <> 'platform' AND (
  "cue" IN ('job', 'hub', 'path', 'frame', 'pager') OR "kind" IN ('list', 'posting')
  OR ("cue" = 'kin' AND "outcome" <> 'read') OR "url" IN (SELECT "pageUrl" FROM "Sighting")
);

-- Each page is read in full at its next visit, for the dates on lists and for the corrected values.
UPDATE "Page" SET "etag" = NULL, "lastModified" = NULL, "digest" = NULL WHERE "dueAt" IS NOT NULL;

-- Imported rows age from the end of the day, in China, on which they were posted.
UPDATE "Sighting" SET "agesFrom" = substring("fields" from '"postedAt":"(\d{4}-\d\d-\d\d)')::date + time '15:59:59.999'
WHERE "pageUrl" IS NULL AND "deadlineAt" IS NULL AND "fields" ~ '"postedAt":"\d{4}-';
