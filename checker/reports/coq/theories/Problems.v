From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

Fixpoint sum {X} (f : X -> R) (l : list X) : R :=
  match l with [] => 0 | x :: l => f x + sum f l end.
Definition at_most (x y : R) : bool := if Rle_dec x y then true else false.
(* A literal is a variable and whether it is negated. A constraint has k distinct variables < n. *)
Definition literal : Type := nat * bool.
Definition value (a : nat -> bool) (l : literal) : bool := xorb (a (fst l)) (snd l).
Definition constraint (k n : nat) (c : list literal) : Prop :=
  length c = k /\ NoDup (map fst c) /\ forall v, In v (map fst c) -> (v < n)%nat.
Definition satisfied (predicate : list bool -> bool) (a : nat -> bool) (I : list (list literal)) :=
  sum (fun c => if predicate (map (value a) c) then 1 else 0) I.
(* An example is a point, a label and a weight. The sample has a copy of the gadget for each
   constraint, placed on its literals and on `fresh` variables of its own, from `next` on. *)
Definition agreement {P} (h : P -> bool) (examples : list (P * bool * Q)) : R :=
  sum (fun '(x, label, weight) => if eqb (h x) label then Q2R weight else 0) examples.
Fixpoint sample {P} (place : list literal -> list Q -> P) gadget fresh next I :
  list (P * bool * Q) := match I with [] => [] | c :: rest =>
    let slots := c ++ map (fun v => (v, false)) (seq next fresh) in
    map (fun '(p, label, weight) => (place slots p, label, weight)) gadget
    ++ sample place gadget fresh (fresh + next)%nat rest end.

(** * Proofs *)
(** ** Sums, truth tables, and rationals that compute *)

Definition example : Type := list Q * bool * Q.

Lemma at_most_true x y : at_most x y = true <-> x <= y.
Proof. unfold at_most. destruct (Rle_dec x y); easy. Qed.

Lemma at_most_Q x y : at_most (Q2R x) (Q2R y) = Qle_bool x y.
Proof.
  apply eq_true_iff_eq. rewrite at_most_true, Qle_bool_iff. split; [apply Rle_Qle | apply Qle_Rle].
Qed.

Lemma Qle_bool_R x y : Qle_bool x y = true -> Q2R x <= Q2R y.
Proof. rewrite <- at_most_Q. apply at_most_true. Qed.

Lemma Q2R_red x : Q2R (Qred x) = Q2R x.
Proof. apply Qeq_eqR, Qred_correct. Qed.

Ltac to_reals :=
  repeat rewrite ?Q2R_red, ?Q2R_plus, ?Q2R_minus, ?Q2R_mult, ?Q2R_opp, ?RMicromega.Q2R_0 in *.

Lemma sum_app {X} (f : X -> R) l l' : sum f (l ++ l') = sum f l + sum f l'.
Proof. induction l; simpl; lra. Qed.

Lemma sum_ext {X} (f g : X -> R) l : (forall x, In x l -> f x = g x) -> sum f l = sum g l.
Proof. induction l; simpl; intros H; [easy | rewrite H, IHl; auto]. Qed.

Lemma sum_const {X} c (l : list X) : sum (fun _ => c) l = c * INR (length l).
Proof. induction l; cbn [sum length]; [simpl | rewrite S_INR]; lra. Qed.

Lemma sum_linear {X} a b (f g : X -> R) l :
  sum (fun x => a * f x + b * g x) l = a * sum f l + b * sum g l.
Proof. induction l; simpl; lra. Qed.

Lemma constraint_cons k n l c : constraint k n (l :: c) ->
  (fst l < n)%nat /\ ~ In (fst l) (map fst c) /\ constraint (length c) n c.
Proof. intros (_ & D & B). inversion D. simpl in B. repeat split; auto. Qed.

Lemma value_ext a b c :
  (forall v, In v (map fst c) -> a v = b v) -> map (value a) c = map (value b) c.
Proof. intros H. apply map_ext_in. intros l L. unfold value. rewrite H; auto using in_map. Qed.

Lemma agreement_ext {P} (g h : P -> bool) E :
  (forall p, g p = h p) -> agreement g E = agreement h E.
Proof. intros H. apply sum_ext. intros [[p label] weight] _. now rewrite H. Qed.

Lemma agreement_map {P P'} (move : P -> P') h E :
  agreement h (map (fun '(p, label, weight) => (move p, label, weight)) E)
  = agreement (fun p => h (move p)) E.
Proof. unfold agreement. induction E as [|[[p label] weight] E IH]; simpl; congruence. Qed.

Fixpoint score {P} (h : P -> bool) (E : list (P * bool * Q)) : Q :=
  match E with
  | [] => 0
  | (p, label, weight) :: E => if eqb (h p) label then Qred (weight + score h E) else score h E
  end.

Lemma score_agreement {P} (h : P -> bool) E : Q2R (score h E) = agreement h E.
Proof.
  unfold agreement. induction E as [|[[p label] weight] E IH]; cbn [score sum].
  - now to_reals.
  - destruct (eqb _ _); to_reals; lra.
Qed.

Fixpoint total {P} (E : list (P * bool * Q)) : Q :=
  match E with
  | [] => 0
  | (_, weight) :: E => if Qle_bool weight 0 then total E else Qred (weight + total E)
  end.

Lemma agreement_total {P} (h : P -> bool) E : agreement h E <= Q2R (total E).
Proof.
  unfold agreement. induction E as [|[[p label] weight] E IH]; cbn [total sum].
  - to_reals. lra.
  - rewrite <- at_most_Q. unfold at_most. destruct (Rle_dec _ _), (eqb _ _); to_reals; lra.
Qed.

Fixpoint rows (k : nat) : list (list bool) :=
  match k with O => [[]] | S k => map (cons false) (rows k) ++ map (cons true) (rows k) end.

Lemma in_rows k t : In t (rows k) <-> length t = k.
Proof.
  split.
  - revert t. induction k; simpl; intros t H; [now destruct H as [<-|[]]|].
    apply in_app_or in H as [H|H]; apply in_map_iff in H as (u & <- & H); simpl; auto.
  - intros <-. induction t as [|[] t IH]; simpl; auto using in_or_app, in_map.
Qed.

(** What a class has to supply. Both speak of one copy of the gadget, among any number of variables.
    No hypothesis does better than `check` allows for the truth values that it maps back to: *)
Definition bounds {H P} (inside : nat -> H -> P -> bool) (place : list literal -> list Q -> P)
    (decode : H -> nat -> bool) (gadget : list example) (check : list bool -> Q -> bool) :=
  forall k n c h bound, constraint k n c -> check (map (value (decode h)) c) bound = true ->
  agreement (fun p => inside n h (place c p)) gadget <= Q2R bound.

(** Every assignment has a hypothesis that treats the gadget's points as `holds` says: *)
Definition encodes {H P} (inside : nat -> H -> P -> bool) (place : list literal -> list Q -> P)
    (holds : list bool -> list Q -> bool) :=
  forall n a, exists h, forall k c p, constraint k n c ->
  inside n h (place c p) = holds (map (value a) c) p.
