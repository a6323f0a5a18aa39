From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(** * Proofs *)
(** ** From one constraint to all of them *)

Section Reduction.
Context {H P : Type} {inside : nat -> H -> P -> bool} {place : list literal -> list Q -> P}.
Variables (predicate : list bool -> bool) (arity fresh : nat) (gadget : list example).
Variables (if_satisfied if_not : Q).

Let bound t := if predicate t then if_satisfied else if_not.
Let slots (c : list literal) next := c ++ map (fun v => (v, false)) (seq next fresh).
Let worth a I := Q2R if_satisfied * satisfied predicate a I
                 + Q2R if_not * (INR (length I) - satisfied predicate a I).

Lemma worth_cons a c I : worth a (c :: I) = Q2R (bound (map (value a) c)) + worth a I.
Proof.
  unfold worth, bound, satisfied. cbn [sum length]. rewrite S_INR. destruct (predicate _); lra.
Qed.

Lemma NoDup_fresh next l :
  NoDup l -> (forall v, In v l -> (v < next)%nat) -> NoDup (l ++ seq next fresh).
Proof.
  induction 1 as [|v l V D IH]; simpl; intros B; [apply seq_NoDup | constructor; auto].
  rewrite in_app_iff, in_seq. specialize (B v (or_introl eq_refl)). intros [|]; [easy | lia].
Qed.

Lemma slots_constraint n next size c :
  constraint arity n c -> (n <= next)%nat -> (fresh + next <= size)%nat ->
  constraint (arity + fresh) size (slots c next).
Proof.
  intros (L & D & B) low high. unfold constraint, slots.
  rewrite app_length, map_app, map_length, seq_length, map_map, map_id. repeat split.
  - now f_equal.
  - apply NoDup_fresh; auto. intros v V%B. lia.
  - intros v. rewrite in_app_iff, in_seq. intros [V|V]; [apply B in V|]; lia.
Qed.

Lemma agreement_sample h next c I :
  agreement h (sample place gadget fresh next (c :: I))
  = agreement (fun p => h (place (slots c next) p)) gadget
    + agreement h (sample place gadget fresh (fresh + next) I).
Proof. rewrite <- (agreement_map (place (slots c next))). apply sum_app. Qed.

Theorem sound {decode check} : bounds inside place decode gadget check ->
  forallb (fun t => forallb (fun u => check (t ++ u) (bound t)) (rows fresh)) (rows arity) = true ->
  forall n I, Forall (constraint arity n) I -> forall h,
  agreement (inside (fresh * length I + n) h) (sample place gadget fresh n I) <= worth (decode h) I.
Proof.
  intros local table n I valid h.
  enough (G : forall size next, (n <= next)%nat -> (fresh * length I + next <= size)%nat ->
    agreement (inside size h) (sample place gadget fresh next I) <= worth (decode h) I) by auto.
  induction valid as [|c I C _ IH]; intros size next low high.
  - unfold worth, agreement, satisfied. simpl. lra.
  - rewrite agreement_sample, worth_cons. simpl in high.
    apply Rplus_le_compat; [|apply IH; lia].
    eapply local; [apply (slots_constraint n); auto; lia|]. unfold slots. rewrite map_app.
    rewrite forallb_forall in table. specialize (table (map (value (decode h)) c)).
    rewrite forallb_forall in table. apply table; apply in_rows; rewrite !map_length.
    + apply C.
    + apply seq_length.
Qed.

Lemma extend u : forall next a, exists b : nat -> bool,
  (forall v, (v < next)%nat -> b v = a v) /\ map b (seq next (length u)) = u.
Proof.
  induction u as [|x u IH]; intros next a; [now exists a|].
  destruct (IH (S next) (fun v => if (v =? next)%nat then x else a v)) as (b & old & new).
  exists b. split.
  - intros v V. rewrite old by lia. destruct (Nat.eqb_spec v next); [lia | easy].
  - simpl. now rewrite new, old, Nat.eqb_refl by lia.
Qed.

Theorem complete {holds} : encodes inside place holds ->
  forallb (fun t => existsb (fun u => Qle_bool (bound t) (score (holds (t ++ u)) gadget))
                            (rows fresh)) (rows arity) = true ->
  forall n I, Forall (constraint arity n) I -> forall a, exists h,
  agreement (inside (fresh * length I + n) h) (sample place gadget fresh n I) >= worth a I.
Proof.
  intros local table n I valid a. set (size := (fresh * length I + n)%nat).
  (* The fresh variables get their values one constraint after the other. *)
  enough (G : forall next so_far, (n <= next)%nat -> (fresh * length I + next <= size)%nat ->
    (forall v, (v < n)%nat -> so_far v = a v) ->
    exists b, (forall v, (v < next)%nat -> b v = so_far v) /\ forall h,
    (forall k c p, constraint k size c -> h (place c p) = holds (map (value b) c) p) ->
    agreement h (sample place gadget fresh next I) >= worth a I).
  { destruct (G n a) as (b & _ & B); auto. destruct (local size b) as [h Hh]. eauto. }
  clearbody size. induction valid as [|c I C _ IH]; intros next so_far low high same.
  - exists so_far. split; auto. intros. unfold worth, agreement, satisfied. simpl. lra.
  - simpl in high. rewrite forallb_forall in table. specialize (table (map (value a) c)).
    apply existsb_exists in table as (u & U & good); [|apply in_rows; rewrite map_length; apply C].
    apply in_rows in U. destruct (extend u next so_far) as (further & old & new). rewrite U in new.
    destruct (IH (fresh + next)%nat further) as (b & kept & rest); try lia.
    { intros v V. rewrite old by lia. auto. }
    exists b. split; [intros v V; rewrite kept, old by lia; auto|]. intros h Hh.
    rewrite agreement_sample, worth_cons. apply Rplus_ge_compat; auto.
    apply Qle_bool_R in good. rewrite score_agreement in good.
    erewrite agreement_ext; [apply Rle_ge, good|]. intros p.
    erewrite Hh by (apply (slots_constraint n); auto; lia). unfold slots. rewrite map_app.
    do 2 f_equal.
    + apply value_ext. intros v V. apply C in V. rewrite kept, old by lia. auto.
    + rewrite <- new, map_map. apply map_ext_in. intros v V. apply in_seq in V.
      unfold value. simpl. rewrite xorb_false_r. apply kept. lia.
Qed.
End Reduction.
