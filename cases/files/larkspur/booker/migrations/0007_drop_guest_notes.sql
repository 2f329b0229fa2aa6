-- Nothing has read these since 2.11.
DROP TABLE guest_notes;
